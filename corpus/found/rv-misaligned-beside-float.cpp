// Flags: -std=gnu++17
extern int bad;
struct T1 {};
struct T2 {
  double f0;
  T2(double v0) : f0(v0) {}
};
struct __attribute__((packed)) T3 { T1 f0; int f1; T2 f2; };
extern "C" T3 f();
#ifdef CALLEE
int bad;
T3 f() {
  return T3{{}, 0x14131211, {2.1}};
}
#else
void run(void) {
  T3 r = f();
  bad |= r.f1 != 0x14131211 || r.f2.f0 != 2.1;
}
int main(void) { run(); return bad; }
#endif
