extern int bad;
void f(int a1, ...);
typedef struct { _Float16 f0[7]; } T1;
typedef struct { _Float16 f0[5]; } T2;
#ifdef CALLEE
int bad;
void f(int a1, ...) {
  __builtin_va_list list; __builtin_va_start(list, a1);
  T1 a2 = __builtin_va_arg(list, T1);
  T2 a3 = __builtin_va_arg(list, T2);
  __builtin_va_end(list);
  bad |= a1 != 0x14131211 || a2.f0[0] != (_Float16)2.5 || a2.f0[1] != (_Float16)3.5 || a2.f0[2] != (_Float16)4.5;
  bad |= a2.f0[3] != (_Float16)5.5 || a2.f0[4] != (_Float16)6.5 || a2.f0[5] != (_Float16)7.5;
  bad |= a2.f0[6] != (_Float16)8.5 || a3.f0[0] != (_Float16)9.5 || a3.f0[1] != (_Float16)10.5;
  bad |= a3.f0[2] != (_Float16)11.5 || a3.f0[3] != (_Float16)12.5 || a3.f0[4] != (_Float16)13.5;
}
#else
void run(void) {
  f(0x14131211, (T1){{(_Float16)2.5, (_Float16)3.5, (_Float16)4.5, (_Float16)5.5, (_Float16)6.5, (_Float16)7.5, (_Float16)8.5}}, (T2){{(_Float16)9.5, (_Float16)10.5, (_Float16)11.5, (_Float16)12.5, (_Float16)13.5}});
}
int main(void) { run(); return bad; }
#endif
