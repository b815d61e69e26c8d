// The copy's life begins after the original's, and another local has its stack
// space until then. It shows at -O2.
typedef struct { long a[4]; } Big;
Big make(long seed);

#ifdef CALLEE
Big make(long seed) { Big r = {{seed, seed, seed, seed}}; return r; }
#else
int main(void) {
  Big x = make(1);
  { Big other = make(2); if (other.a[0] != 2) return 2; }
  Big y = x;
  return y.a[0] + y.a[3] != 2;
}
#endif
