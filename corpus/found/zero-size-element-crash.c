extern int bad;
typedef struct {} T1;
typedef struct { float f0; T1 f1[0]; long long f2; } T2;
T2 f(void);
#ifdef CALLEE
int bad;
T2 f(void) {
  return (T2){1.1f, {}, 0x2827262524232221LL};
}
#else
void run(void) {
  T2 r = f();
  bad |= r.f0 != 1.1f || r.f2 != 0x2827262524232221;
}
int main(void) { run(); return bad; }
#endif
