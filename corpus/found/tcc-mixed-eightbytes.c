extern int bad;
typedef struct { int f0; double f1; } T1;
T1 f(void);
#ifdef CALLEE
int bad;
T1 f(void) {
  return (T1){0x14131211, 2.1};
}
#else
void run(void) {
  T1 r = f();
  bad |= r.f0 != 0x14131211 || r.f1 != 2.1;
}
int main(void) { run(); return bad; }
#endif
