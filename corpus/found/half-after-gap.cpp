// Flags: -std=gnu++17
extern int bad;
struct T1 {};
struct T2 { _Float16 f0; T1 f1[3]; _Float16 f2; };
extern "C" T2 f();
#ifdef CALLEE
int bad;
T2 f() {
  return T2{(_Float16)1.5, {}, (_Float16)2.5};
}
#else
void run(void) {
  T2 r = f();
  bad |= r.f0 != (_Float16)1.5 || r.f2 != (_Float16)2.5;
}
int main(void) { run(); return bad; }
#endif
