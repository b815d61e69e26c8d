// Each check fails if the destination of an assignment is handed to the callee as its return slot.
// The exit status is a bit mask of the checks that failed. Two halves: with and without -DCALLEE.
// GCC 12 at -O2 crashes in under_aligned: it hands the callee the misaligned member.
#include <csetjmp>
struct Big { long a[4]; };
typedef float Lanes __attribute__((vector_size(16)));
struct Wide { Lanes lo, hi; };
struct __attribute__((packed)) Packed { char c; Wide wide; };

extern Big global;
extern const Big *remembered;
extern std::jmp_buf landing;
Big rotate(const Big *from);
Big rotate_global();
Big rotate_remembered();
Big write_then_throw();
Big write_then_jump();
Wide aligned_or_zero();

#ifdef CALLEE
Big global = {{1, 2, 3, 4}};
const Big *remembered;
std::jmp_buf landing;
static void *volatile sink;
Big rotate(const Big *from) {
  Big r;
  volatile long *out = r.a;
  for (int i = 0; i < 4; i++) out[i] = static_cast<const volatile long *>(from->a)[(i + 3) % 4];
  return r;
}
Big rotate_global() { return rotate(&global); }
Big rotate_remembered() { return rotate(remembered); }
static void (*volatile raise)() = [] { throw 1; };
static void (*volatile jump)() = [] { std::longjmp(landing, 1); };
Big write_then_throw() { Big r = {{9, 9, 9, 9}}; sink = &r; raise(); return r; }
Big write_then_jump() { Big r = {{9, 9, 9, 9}}; sink = &r; jump(); return r; }
Wide aligned_or_zero() { Wide r = {}; sink = &r; r.lo[0] = reinterpret_cast<unsigned long>(sink) % 16 == 0; return r; }
#else
static bool argument() { Big x = {{1, 2, 3, 4}}; x = rotate(&x); return x.a[1] == 1; }
static bool through_global() { global = rotate_global(); return global.a[1] == 1; }
static bool escaped() { Big x = {{1, 2, 3, 4}}; remembered = &x; x = rotate_remembered(); return x.a[1] == 1; }
static bool escaped_last_round() {
  Big x = {{1, 2, 3, 4}}, other = x;
  remembered = &other;
  for (int i = 0; i < 2; i++) { x = rotate_remembered(); remembered = &x; }
  return x.a[1] == 4;
}
static bool unwinding() { Big x = {{1, 2, 3, 4}}; try { x = write_then_throw(); } catch (int) {} return x.a[1] == 2; }
static void assign_through(Big *out) { *out = write_then_jump(); }
static bool long_jump() { static Big x = {{1, 2, 3, 4}}; if (!setjmp(landing)) assign_through(&x); return x.a[1] == 2; }
static bool under_aligned() { alignas(16) Packed p; p.wide = aligned_or_zero(); return p.wide.lo[0] == 1; }

int main() {
  return !argument() | !through_global() << 1 | !escaped() << 2 | !escaped_last_round() << 3 |
         !unwinding() << 4 | !long_jump() << 5 | !under_aligned() << 6;
}
#endif
