extern int bad;
typedef union { double f0; int : 0; } T1;
T1 f(void);
#ifdef CALLEE
int bad;
T1 f(void) {
  return (T1){1.1};
}
#else
void run(void) {
  T1 r = f();
  bad |= r.f0 != 1.1;
}
int main(void) { run(); return bad; }
#endif
