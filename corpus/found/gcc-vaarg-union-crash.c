// Flags: -mavx
extern int bad;
void f(int a1, ...);
typedef long long V1 __attribute__((vector_size(32)));
typedef union { V1 f0; } T2;
#ifdef CALLEE
int bad;
void f(int a1, ...) {
  __builtin_va_list list; __builtin_va_start(list, a1);
  T2 a2 = __builtin_va_arg(list, T2);
  __builtin_va_end(list);
  bad |= a1 != 0x14131211 || a2.f0[0] != 0x2827262524232221 || a2.f0[1] != 0x3837363534333231;
  bad |= a2.f0[2] != 0x4847464544434241 || a2.f0[3] != 0x5857565554535251;
}
#else
void run(void) {
  f(0x14131211, (T2){{0x2827262524232221LL, 0x3837363534333231LL, 0x4847464544434241LL, 0x5857565554535251LL}});
}
int main(void) { run(); return bad; }
#endif
