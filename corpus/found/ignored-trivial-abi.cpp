// Flags: -std=gnu++17
extern int bad; extern unsigned long alive;
struct T1 {
  int f0;
  T1(int v0) : f0(v0) { alive += (unsigned long)this; }
  T1(const T1 &o) : f0(o.f0) { alive += (unsigned long)this; }
  ~T1() { alive -= (unsigned long)this; }
};
struct __attribute__((trivial_abi)) T2 { T1 f0; };
extern "C" void f(T2 a0);
#ifdef CALLEE
int bad; unsigned long alive;
void f(T2 a0) {
  bad |= a0.f0.f0 != 0x14131211;
}
#else
void run(void) {
  f(T2{{0x14131211}});
}
int main(void) { run(); return bad || alive; }
#endif
