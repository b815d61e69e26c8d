extern int bad;
typedef struct { int f0 __attribute__((packed)); signed char f1; } T1;
typedef struct { T1 f0[2]; } T2;
T2 f(void);
#ifdef CALLEE
int bad;
T2 f(void) {
  return (T2){{{0x14131211, -95}, {0x34333231, -63}}};
}
#else
void run(void) {
  T2 r = f();
  bad |= r.f0[0].f0 != 0x14131211 || r.f0[0].f1 != -95 || r.f0[1].f0 != 0x34333231 || r.f0[1].f1 != -63;
}
int main(void) { run(); return bad; }
#endif
