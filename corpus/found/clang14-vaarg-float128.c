extern int bad;
void f(int a1, ...);
#ifdef CALLEE
int bad;
void f(int a1, ...) {
  __builtin_va_list list; __builtin_va_start(list, a1);
  __float128 a2 = __builtin_va_arg(list, __float128);
  __builtin_va_end(list);
  bad |= a1 != 0x14131211 || a2 != 2.1Q;
}
#else
void run(void) {
  f(0x14131211, 2.1Q);
}
int main(void) { run(); return bad; }
#endif
