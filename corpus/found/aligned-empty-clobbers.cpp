// Flags: -std=gnu++20
extern int bad;
struct __attribute__((aligned(32))) T1 {};
struct T2 { long long f0[2]; [[no_unique_address]] T1 f1; };
extern "C" T2 f();
#ifdef CALLEE
int bad;
T2 f() {
  return T2{{0x1817161514131211LL, 0x2827262524232221LL}, {}};
}
#else
void run(void) {
  T2 r = f();
  bad |= r.f0[0] != 0x1817161514131211 || r.f0[1] != 0x2827262524232221;
}
int main(void) { run(); return bad; }
#endif
