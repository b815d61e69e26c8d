// Flags: -std=gnu++17
extern int bad;
struct T1 {};
struct T2 { T1 f0[17]; };
extern "C" T2 f();
#ifdef CALLEE
int bad;
T2 f() {
  return T2{};
}
#else
void run(void) {
  T2 r = f();
}
int main(void) { run(); return bad; }
#endif
