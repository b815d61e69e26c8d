extern int bad;
typedef struct { long long f0; float f1; } T1;
typedef union { T1 f0; double f1[2]; } T2;
T2 f(void);
#ifdef CALLEE
int bad;
T2 f(void) {
  return (T2){.f1 = {1.1, 2.1}};
}
#else
void run(void) {
  T2 r = f();
  bad |= r.f1[0] != 1.1 || r.f1[1] != 2.1;
}
int main(void) { run(); return bad; }
#endif
