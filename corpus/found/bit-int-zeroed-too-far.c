extern int bad;
typedef struct { _BitInt(129) f0; } T1;
T1 f(void);
#ifdef CALLEE
int bad;
T1 f(void) {
  T1 r = {};
  r.f0 = ((_BitInt(129))0x201f1e1d1c1b1a19 << 64 | 0x1817161514131211ULL);
  return r;
}
#else
void run(void) {
  struct __attribute__((packed, aligned(16))) Holder { char before; T1 m; char after; };
  struct Holder h = {41, {((_BitInt(129))0x504f4e4d4c4b4a49 << 64 | 0x4847464544434241ULL)}, 42};
  h.m = f();
  bad |= (unsigned long long)h.m.f0 != 0x1817161514131211;
  bad |= (unsigned long long)(h.m.f0 >> 64) != 0x201f1e1d1c1b1a19;
  bad |= h.before != 41 || h.after != 42;
}
int main(void) { run(); return bad; }
#endif
