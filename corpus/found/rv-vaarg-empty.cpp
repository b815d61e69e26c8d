// Flags: -std=gnu++17
extern int bad;
extern "C" void f(int a0, ...);
struct T1 {};
#ifdef CALLEE
int bad;
void f(int a0, ...) {
  __builtin_va_list list; __builtin_va_start(list, a0);
  T1 a1 = __builtin_va_arg(list, T1);
  int a2 = __builtin_va_arg(list, int);
  __builtin_va_end(list);
  bad |= a0 != 0x14131211 || a2 != 0x24232221;
}
#else
void run(void) {
  f(0x14131211, T1{}, 0x24232221);
}
int main(void) { run(); return bad; }
#endif
