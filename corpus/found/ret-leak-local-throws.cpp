// Flags: -std=gnu++17
extern int bad; extern unsigned long alive;
struct T1 {
  int f0;
  T1(int v0) : f0(v0) { alive += (unsigned long)this; }
  T1(const T1 &o) : f0(o.f0) { alive += (unsigned long)this; }
  ~T1() { alive -= (unsigned long)this; }
};
extern "C" T1 f();
struct Bomb { ~Bomb() noexcept(false) { throw 1; } };
#ifdef CALLEE
int bad; unsigned long alive;
T1 f() {
  Bomb bomb;
  return T1{0x14131211};
}
#else
void run(void) {
  try {
    T1 r = f();
    bad |= r.f0 != 0x14131211;
  } catch (int) {}
}
int main(void) { run(); return bad || alive; }
#endif
