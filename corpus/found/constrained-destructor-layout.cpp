// Flags: -std=gnu++20
extern int bad;
template <int N> struct T1_ {
  int f0; signed char f1;
  ~T1_() requires(N > 0);
  ~T1_() = default;
};
using T1 = T1_<0>;
struct T2 : T1 { signed char f1; };
extern "C" T2 f();
#ifdef CALLEE
int bad;
T2 f() {
  return T2{{0x14131211, -95}, -79};
}
#else
void run(void) {
  T2 r = f();
  bad |= r.T1::f0 != 0x14131211 || r.T1::f1 != -95 || r.f1 != -79;
}
int main(void) { run(); return bad; }
#endif
