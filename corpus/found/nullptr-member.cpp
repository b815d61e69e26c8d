// Flags: -std=gnu++17
extern int bad;
struct T1 { decltype(nullptr) f0; };
extern "C" T1 f();
#ifdef CALLEE
int bad;
T1 f() {
  return T1{nullptr};
}
#else
void run(void) {
  T1 r = f();
  bad |= r.f0 != nullptr;
}
int main(void) { run(); return bad; }
#endif
