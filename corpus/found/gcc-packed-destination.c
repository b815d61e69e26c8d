extern int bad;
typedef struct { int f0; __int128 f1; } T1;
T1 f(void);
#ifdef CALLEE
int bad;
T1 f(void) {
  return (T1){0x14131211, ((__int128)0x302f2e2d2c2b2a29 << 64 | 0x2827262524232221ULL)};
}
#else
void run(void) {
  struct __attribute__((packed, aligned(16))) Holder { char before; T1 m; char after; };
  struct Holder h = {41, {0x25a4a3a2, ((__int128)0x41c0bfbebdbcbbba << 64 | 0xb9b8b7b6b5b4b3b2ULL)}, 42};
  h.m = f();
  bad |= h.m.f0 != 0x14131211 || (unsigned long long)h.m.f1 != 0x2827262524232221;
  bad |= (unsigned long long)(h.m.f1 >> 64) != 0x302f2e2d2c2b2a29;
  bad |= h.before != 41 || h.after != 42;
}
int main(void) { run(); return bad; }
#endif
