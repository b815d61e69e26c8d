#include <setjmp.h>
extern int bad; extern jmp_buf landing;
void jump(void);
typedef double V1 __attribute__((vector_size(8)));
typedef struct { V1 f0; } T2;
T2 f(void);
#ifdef CALLEE
int bad; jmp_buf landing;
T2 f(void) {
  T2 r = {{1.1}};
  jump();
  return r;
}
#else
void jump(void) { longjmp(landing, 1); }
void run(void) {
  T2 x = {{4.1}};
  if (!setjmp(landing)) {
    x = f();
  }
  volatile T2 *seen = &x;
  bad |= (*seen).f0[0] != 4.1;
}
int main(void) { run(); return bad; }
#endif
