// After a longjmp out of the callee, the assignment has not happened.
#include <setjmp.h>

typedef struct { long a[4]; } Big;
Big write_then_jump(jmp_buf to, int really);

#ifdef CALLEE
Big write_then_jump(jmp_buf to, int really) { Big r = {{9, 9, 9, 9}}; if (really) longjmp(to, 1); return r; }
#else
int main(void) {
  jmp_buf landing;
  Big x = {{1, 2, 3, 4}};
  if (!setjmp(landing)) x = write_then_jump(landing, 1);
  return x.a[1] != 2;
}
#endif
