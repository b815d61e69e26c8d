// Flags: -msse2
extern int bad;
void f(int a0, ...);
#ifdef CALLEE
int bad;
void f(int a0, ...) {
  __builtin_va_list list; __builtin_va_start(list, a0);
  __float128 a1 = __builtin_va_arg(list, __float128);
  __builtin_va_end(list);
  bad |= a0 != 0x14131211 || a1 != 2.1Q;
}
#else
void run(void) {
  f(0x14131211, 2.1Q);
}
int main(void) { run(); return bad; }
#endif
