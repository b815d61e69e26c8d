extern int bad;
void f(int a1, ...);
typedef union { __float128 f0; float f1[3]; } T1;
#ifdef CALLEE
int bad;
void f(int a1, ...) {
  __builtin_va_list list; __builtin_va_start(list, a1);
  T1 a2 = __builtin_va_arg(list, T1);
  __builtin_va_end(list);
  bad |= a1 != 0x14131211 || a2.f0 != 2.1Q;
}
#else
void run(void) {
  f(0x14131211, (T1){2.1Q});
}
int main(void) { run(); return bad; }
#endif
