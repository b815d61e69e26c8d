// Flags: -mavx
extern int bad;
typedef long long V1 __attribute__((vector_size(32)));
void f(V1 a1, ...);
#ifdef CALLEE
int bad;
void f(V1 a1, ...) {
  __builtin_va_list list; __builtin_va_start(list, a1);
  int a2 = __builtin_va_arg(list, int);
  __builtin_va_end(list);
  bad |= a1[0] != 0x1817161514131211 || a1[1] != 0x2827262524232221 || a1[2] != 0x3837363534333231;
  bad |= a1[3] != 0x4847464544434241 || a2 != 0x54535251;
}
#else
void run(void) {
  f((V1){0x1817161514131211LL, 0x2827262524232221LL, 0x3837363534333231LL, 0x4847464544434241LL}, 0x54535251);
}
int main(void) { run(); return bad; }
#endif
