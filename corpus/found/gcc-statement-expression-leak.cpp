// Flags: -std=gnu++17
extern int bad, one; extern unsigned long alive;
struct T1 {
  int f0;
  T1(int v0) : f0(v0) { alive += (unsigned long)this; }
  T1(const T1 &o) : f0(o.f0) { alive += (unsigned long)this; }
  ~T1() { alive -= (unsigned long)this; }
};
extern "C" T1 f();
#ifdef CALLEE
int bad, one = 1; unsigned long alive;
T1 f() {
  struct { T1 first; T1 second; } pair = {T1{0x24232221}, ({ if (one) return T1{0x14131211}; T1{0x24232221}; })};
  return T1{0x24232221};
}
#else
void run(void) {
  T1 r = f();
  bad |= r.f0 != 0x14131211;
}
int main(void) { run(); return bad || alive; }
#endif
