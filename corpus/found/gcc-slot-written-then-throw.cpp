// Flags: -std=gnu++17
extern int bad, one;
struct T1 { int f0; };
extern "C" T1 f();
#ifdef CALLEE
int bad, one = 1;
T1 f() {
  if (one) throw 1;
  return T1{0x14131211};
}
#else
void run(void) {
  T1 x = {0x44434241};
  try {
    x = f();
  } catch (int) {}
  volatile T1 *seen = &x;
  bad |= (*seen).f0 != 0x44434241;
}
int main(void) { run(); return bad; }
#endif
