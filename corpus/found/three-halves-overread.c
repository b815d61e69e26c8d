#include <string.h>
#include <sys/mman.h>
extern int bad;
typedef struct { long long : 49; _Float16 f1; _Float16 f2; _Float16 f3; } T1;
void f(T1 a0);
#ifdef CALLEE
int bad;
void f(T1 a0) {
  bad |= a0.f1 != (_Float16)1.5 || a0.f2 != (_Float16)2.5 || a0.f3 != (_Float16)3.5;
}
#else
__attribute__((noinline)) void *at_page_end(const void *object, long size) {
  char *pages = (char *)mmap(0, 2 << 16, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages, 1 << 16, PROT_READ | PROT_WRITE);
  return memcpy(pages + (1 << 16) - size, object, size);
}
void run(void) {
  T1 a0 = {(_Float16)1.5, (_Float16)2.5, (_Float16)3.5};
  f(*(T1 *)at_page_end(&a0, sizeof a0));
}
int main(void) { run(); return bad; }
#endif
