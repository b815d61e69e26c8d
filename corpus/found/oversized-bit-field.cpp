// Flags: -std=gnu++17
extern int bad;
struct T1 { int f0; int f1 : 128; };
extern "C" T1 f();
#ifdef CALLEE
int bad;
T1 f() {
  return T1{0x14131211, 0x24232221};
}
#else
void run(void) {
  T1 r = f();
  bad |= r.f0 != 0x14131211 || r.f1 != 0x24232221;
}
int main(void) { run(); return bad; }
#endif
