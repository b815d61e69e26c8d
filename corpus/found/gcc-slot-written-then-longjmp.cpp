// Flags: -std=gnu++17
#include <setjmp.h>
extern int bad; extern jmp_buf landing;
void jump(void);
struct T1 { long long f0[3]; };
extern "C" T1 f();
#ifdef CALLEE
int bad; jmp_buf landing;
T1 f() {
  T1 r = {{0x1817161514131211LL, 0x2827262524232221LL, 0x3837363534333231LL}};
  jump();
  return r;
}
#else
void jump(void) { longjmp(landing, 1); }
void run(void) {
  T1 x = {{0x29a8a7a6a5a4a3a2LL, 0x39b8b7b6b5b4b3b2LL, 0x49c8c7c6c5c4c3c2LL}};
  if (!setjmp(landing)) {
    x = f();
  }
  bad |= x.f0[0] != 0x29a8a7a6a5a4a3a2 || x.f0[1] != 0x39b8b7b6b5b4b3b2 || x.f0[2] != 0x49c8c7c6c5c4c3c2;
}
int main(void) { run(); return bad; }
#endif
