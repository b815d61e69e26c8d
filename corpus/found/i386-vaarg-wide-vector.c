// Flags: -msse2
extern int bad;
void f(int a0, ...);
typedef long long V1 __attribute__((vector_size(32)));
#ifdef CALLEE
int bad;
void f(int a0, ...) {
  __builtin_va_list list; __builtin_va_start(list, a0);
  V1 a1 = __builtin_va_arg(list, V1);
  __builtin_va_end(list);
  bad |= a0 != 0x14131211 || a1[0] != 0x2827262524232221 || a1[1] != 0x3837363534333231;
  bad |= a1[2] != 0x4847464544434241 || a1[3] != 0x5857565554535251;
}
#else
void run(void) {
  f(0x14131211, (V1){0x2827262524232221LL, 0x3837363534333231LL, 0x4847464544434241LL, 0x5857565554535251LL});
}
int main(void) { run(); return bad; }
#endif
