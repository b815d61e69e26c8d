// Flags: -std=gnu++17
extern int bad;
struct Delegate {};
struct T1 {
  long long f0; int f1;
  T1(long long v0, int v1) : f0(v0), f1(v1) {}
  explicit T1(Delegate);
};
extern "C" T1 f();
struct Guard { char guard[16] = "must not change"; };
#ifdef CALLEE
int bad;
T1 f() {
  return T1{0x1817161514131211LL, 0x24232221};
}
#else
T1::T1(Delegate) : T1(f()) {}
void run(void) {
  struct Whole : virtual Guard, T1 { Whole() : T1(Delegate()) {} } w;
  bad |= static_cast<T1 &>(w).f0 != 0x1817161514131211 || static_cast<T1 &>(w).f1 != 0x24232221;
  bad |= __builtin_memcmp(w.guard, Guard().guard, 16) != 0;
}
int main(void) { run(); return bad; }
#endif
