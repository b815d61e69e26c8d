// The index of the destination changes between the call and the copy.
typedef struct { long a[4]; } Big;
Big make(long seed);

#ifdef CALLEE
Big make(long seed) { Big r = {{seed, seed, seed, seed}}; return r; }
#else
int main(void) {
  Big v[2] = {{{1}}, {{2}}};
  int i = 0;
  Big made = make(7);
  i++;
  v[i] = made;
  return v[1].a[0] != 7;
}
#endif
