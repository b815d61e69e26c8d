extern int bad;
typedef struct { float f0; long long f1 : 1; } T1;
T1 f(int a0);
#ifdef CALLEE
int bad;
T1 f(int a0) {
  bad |= a0 != 0x14131211;
  return (T1){2.1f, -1LL};
}
#else
void run(void) {
  T1 r = f(0x14131211);
  bad |= r.f0 != 2.1f || r.f1 != -1;
}
int main(void) { run(); return bad; }
#endif
