// Flags: -std=gnu++17
extern int bad;
extern "C" void f(int a1, ...);
struct T1 {};
struct T2 { T1 f0; long long f1; };
#ifdef CALLEE
int bad;
void f(int a1, ...) {
  __builtin_va_list list; __builtin_va_start(list, a1);
  T2 a2 = __builtin_va_arg(list, T2);
  __builtin_va_end(list);
  bad |= a1 != 0x14131211 || a2.f1 != 0x2827262524232221;
}
#else
void run(void) {
  f(0x14131211, T2{{}, 0x2827262524232221LL});
}
int main(void) { run(); return bad; }
#endif
