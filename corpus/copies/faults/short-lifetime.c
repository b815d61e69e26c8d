// The copy's life begins after the original's, and another local has its stack
// space until then. It shows at -O2.
typedef struct { long a[4]; } Big;
Big make(long seed);
long first(const Big *big);

#ifdef CALLEE
Big make(long seed) { Big r = {{seed, seed, seed, seed}}; return r; }
long first(const Big *big) { return big->a[0]; }
#else
int main(void) {
  Big x = make(1);
  { Big other = make(2); if (first(&other) != 2) return 2; }
  Big y = x;
  return first(&y) != 1;
}
#endif
