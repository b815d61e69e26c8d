// Flags: -std=gnu++20
extern int bad;
typedef int V1 __attribute__((vector_size(8)));
struct T2 { V1 f0; int f1; };
struct T3 { [[no_unique_address]] int f0; T2 f1; int f2; };
extern "C" T3 f();
#ifdef CALLEE
int bad;
T3 f() {
  T3 r = {0x14131211, {{0x24232221, 0x34333231}, 0x44434241}, 0x54535251};
  return r;
}
#else
void run(void) {
  T3 r = f();
  bad |= r.f0 != 0x14131211 || r.f1.f0[0] != 0x24232221 || r.f1.f0[1] != 0x34333231 || r.f1.f1 != 0x44434241;
  bad |= r.f2 != 0x54535251;
}
int main(void) { run(); return bad; }
#endif
