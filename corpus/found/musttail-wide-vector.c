extern int bad;
typedef __int128 V1 __attribute__((vector_size(32)));
V1 f(void);
#ifdef CALLEE
int bad;
__attribute__((noinline)) V1 inner(void) {
  return (V1){((__int128)0x201f1e1d1c1b1a19 << 64 | 0x1817161514131211ULL), ((__int128)0x302f2e2d2c2b2a29 << 64 | 0x2827262524232221ULL)};
}
V1 f(void) {
  __attribute__((musttail)) return inner();
}
#else
void run(void) {
  V1 r = f();
  bad |= (unsigned long long)r[0] != 0x1817161514131211 || (unsigned long long)(r[0] >> 64) != 0x201f1e1d1c1b1a19;
  bad |= (unsigned long long)r[1] != 0x2827262524232221 || (unsigned long long)(r[1] >> 64) != 0x302f2e2d2c2b2a29;
}
int main(void) { run(); return bad; }
#endif
