#include <string.h>
#include <sys/mman.h>
extern int bad;
typedef struct { int f0; int f1[2]; } T1;
void f(T1 a1);
#ifdef CALLEE
int bad;
void f(T1 a1) {
  bad |= a1.f0 != 0x14131211 || a1.f1[0] != 0x24232221 || a1.f1[1] != 0x34333231;
}
#else
__attribute__((noinline)) void *at_page_end(const void *object, long size) {
  char *pages = (char *)mmap(0, 2 << 16, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages, 1 << 16, PROT_READ | PROT_WRITE);
  return memcpy(pages + (1 << 16) - size, object, size);
}
void run(void) {
  T1 a1 = {0x14131211, {0x24232221, 0x34333231}};
  f(*(T1 *)at_page_end(&a1, sizeof a1));
}
int main(void) { run(); return bad; }
#endif
