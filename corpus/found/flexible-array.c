extern int bad;
typedef struct { int f0; int f1[]; } T1;
T1 f(void);
#ifdef CALLEE
int bad;
T1 f(void) {
  return (T1){0x14131211};
}
#else
void run(void) {
  T1 r = f();
  bad |= r.f0 != 0x14131211;
}
int main(void) { run(); return bad; }
#endif
