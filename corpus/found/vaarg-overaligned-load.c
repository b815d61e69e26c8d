extern int bad;
void f(int a0, ...);
typedef signed char V1 __attribute__((vector_size(2)));
typedef struct __attribute__((aligned(16))) { V1 f0; } T2;
#ifdef CALLEE
int bad;
void f(int a0, ...) {
  __builtin_va_list list; __builtin_va_start(list, a0);
  T2 a1 = __builtin_va_arg(list, T2);
  __builtin_va_end(list);
  bad |= a0 != 0x14131211 || a1.f0[0] != -95 || a1.f0[1] != -79;
}
#else
void run(void) {
  f(0x14131211, (T2){{-95, -79}});
}
int main(void) { run(); return bad; }
#endif
