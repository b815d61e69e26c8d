// A volatile destination is written once the call is over, not during it. The
// first write to it traps, and the handler notes how far the callee had come.
#include <signal.h>
#include <sys/mman.h>

enum { PageSize = 65536 };
typedef struct { long a[4]; } Big;

static volatile _Alignas(PageSize) struct { Big big; char rest[PageSize]; } page;
int finished;
static volatile int finished_at_first_write;

static void on_write(int signal_number) {
  finished_at_first_write = finished;
  mprotect((void *)&page, PageSize, PROT_READ | PROT_WRITE);
}

__attribute__((noinline)) Big make(void) {
  Big r = {{1, 2, 3, 4}};
  finished = 1;
  return r;
}

int main(void) {
  signal(SIGSEGV, on_write);
  mprotect((void *)&page, PageSize, PROT_READ);
  page.big = make();
  return !finished_at_first_write;
}
