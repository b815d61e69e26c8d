extern int bad;
void f(int a0, ...);
typedef struct { __bf16 f0; int f1 __attribute__((aligned(8))); } T1;
#ifdef CALLEE
int bad;
void f(int a0, ...) {
  __builtin_va_list list; __builtin_va_start(list, a0);
  T1 a1 = __builtin_va_arg(list, T1);
  __builtin_va_end(list);
  bad |= a0 != 0x14131211 || (union { __bf16 from; unsigned short to; }){a1.f0}.to != 0x4020;
  bad |= a1.f1 != 0x34333231;
}
#else
void run(void) {
  f(0x14131211, (T1){(union { unsigned short from; __bf16 to; }){0x4020}.to, 0x34333231});
}
int main(void) { run(); return bad; }
#endif
