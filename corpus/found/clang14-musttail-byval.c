extern int bad;
typedef struct { long double f0; } T1;
void f(T1 a1);
#ifdef CALLEE
int bad;
__attribute__((noinline)) void inner(T1 a1) {
  bad |= a1.f0 != 1.1L;
}
void f(T1 a1) {
  __attribute__((musttail)) return inner(a1);
}
#else
void run(void) {
  f((T1){1.1L});
}
int main(void) { run(); return bad; }
#endif
