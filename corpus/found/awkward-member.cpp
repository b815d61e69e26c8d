// Flags: -std=gnu++17
extern int bad;
struct T1 { int f0; };
struct T2 { volatile T1 f0; };
extern "C" T2 f();
#ifdef CALLEE
int bad;
T2 f() {
  return T2{{0x14131211}};
}
#else
void run(void) {
  T2 r = f();
  bad |= r.f0.f0 != 0x14131211;
}
int main(void) { run(); return bad; }
#endif
