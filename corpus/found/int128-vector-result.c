// Flags: -mavx
extern int bad;
typedef __int128 V1 __attribute__((vector_size(32)));
V1 f(int a0, int a1, int a2, int a3, ...);
typedef struct { long long f0[2]; } T2;
#ifdef CALLEE
int bad;
V1 f(int a0, int a1, int a2, int a3, ...) {
  __builtin_va_list list; __builtin_va_start(list, a3);
  T2 a4 = __builtin_va_arg(list, T2);
  __builtin_va_end(list);
  bad |= a0 != 0x14131211 || a1 != 0x24232221 || a2 != 0x34333231 || a3 != 0x44434241;
  bad |= a4.f0[0] != 0x5857565554535251 || a4.f0[1] != 0x6867666564636261;
  return (V1){((__int128)0x7f7e7d7c7b7a79 << 64 | 0x7877767574737271ULL), ((__int128)0x11908f8e8d8c8b8a << 64 | 0x8988878685848382ULL)};
}
#else
void run(void) {
  V1 r = f(0x14131211, 0x24232221, 0x34333231, 0x44434241, (T2){{0x5857565554535251LL, 0x6867666564636261LL}});
  bad |= (unsigned long long)r[0] != 0x7877767574737271 || (unsigned long long)(r[0] >> 64) != 0x7f7e7d7c7b7a79;
  bad |= (unsigned long long)r[1] != 0x8988878685848382 || (unsigned long long)(r[1] >> 64) != 0x11908f8e8d8c8b8a;
}
int main(void) { run(); return bad; }
#endif
