// Flags: -std=gnu++20
extern int bad;
struct T1 {
  int f0 : 1;
  ~T1() {}
};
extern "C" T1 f();
struct Guard { char guard[16] = "must not change"; };
#ifdef CALLEE
int bad;
T1 f() {
  T1 r = T1();
  r.f0 = -1;
  return r;
}
#else
void run(void) {
  struct Holder { [[no_unique_address]] T1 m; Holder() : m(f()) {} };
  struct Whole : virtual Guard, Holder {} w;
  bad |= w.m.f0 != -1;
  bad |= __builtin_memcmp(w.guard, Guard().guard, 16) != 0;
}
int main(void) { run(); return bad; }
#endif
