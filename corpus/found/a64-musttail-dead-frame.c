extern int bad;
typedef struct { long long f0[3]; } T1;
void f(T1 a1);
#ifdef CALLEE
int bad;
__attribute__((noinline)) void inner(T1 a1) {
  bad |= a1.f0[0] != 0x1817161514131211 || a1.f0[1] != 0x2827262524232221 || a1.f0[2] != 0x3837363534333231;
}
void f(T1 a1) {
  __attribute__((musttail)) return inner(a1);
}
#else
void run(void) {
  f((T1){{0x1817161514131211LL, 0x2827262524232221LL, 0x3837363534333231LL}});
}
int main(void) { run(); return bad; }
#endif
