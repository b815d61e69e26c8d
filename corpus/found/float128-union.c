extern int bad;
typedef union { __float128 f0; float f1[3]; } T1;
T1 f(void);
#ifdef CALLEE
int bad;
T1 f(void) {
  return (T1){1.1Q};
}
#else
void run(void) {
  T1 r = f();
  bad |= r.f0 != 1.1Q;
}
int main(void) { run(); return bad; }
#endif
