// Flags: -std=gnu++17
extern int bad;
struct __attribute__((trivial_abi)) T1 {
  int f0;
  T1(int v0) : f0(v0) {}
  T1(const T1 &o) : f0(o.f0) {}
};
extern "C" T1 f();
#ifdef CALLEE
int bad;
T1 f() {
  return T1{0x14131211};
}
#else
void run(void) {
  T1 r = f();
  bad |= r.f0 != 0x14131211;
}
int main(void) { run(); return bad; }
#endif
