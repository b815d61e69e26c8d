// Every way in which C reaches a function, with types that share a lowered
// signature side by side.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { char c[3]; } Three;
typedef struct { int i; } Int;
typedef struct { long l; } Long;
typedef struct { _Alignas(16) long l; } Padded;
typedef struct { float f[3]; } Floats;
typedef struct { long v[3]; } Big;
typedef struct { long v[5]; } Bigger;
typedef union { long l; char c[12]; } Either;

static int failures;
#define CHECK(holds) (failures += !(holds) && puts(#holds))

static long sum(const char *kinds, ...) {
  va_list list;
  va_start(list, kinds);
  long total = 0;
  for (; *kinds; ++kinds)
    switch (*kinds) {
    case '3': total += va_arg(list, Three).c[2]; break;
    case 'i': total += va_arg(list, Int).i; break;
    case 'l': total += va_arg(list, Long).l; break;
    case 'n': total += va_arg(list, long); break;
    case 'f': total += va_arg(list, Floats).f[2]; break;
    case 'b': total += va_arg(list, Big).v[2]; break;
    case 'B': total += va_arg(list, Bigger).v[4]; break;
    case 'p': total += ++va_arg(list, Big *)->v[2]; break;
    }
  va_end(list);
  return total;
}

static Padded pad(Long from) { return (Padded){from.l}; }
static Long unpad(Padded from) { return (Long){from.l}; }
static long identity(long n) { return n; }
static Either same(Either e) { return e; }
static Either (*pick(Int unused))(Either) { return same; }

__attribute__((const)) static Big square(Big b) { return (Big){{b.v[0] * b.v[0]}}; }
__attribute__((pure)) static Big read(const Big *b) { return (Big){{b->v[1], b->v[0]}}; }

static Floats countdown(Floats f, int n) {
  if (n == 0)
    return f;
  f.f[2] += n;
  __attribute__((musttail)) return countdown(f, n - 1);
}

Floats old_style();

int main(void) {
  const long wide = 1L << 40;
  Three three = {{1, 2, 3}};
  Big big = {{4, 5, 6}};
  // The increment of a loop is written before its body and emitted after it.
  for (int i = 0; i < 2; ++i, CHECK(sum("i", (Int){7}) == 7))
    CHECK(sum("l", (Long){wide}) == wide);
  for (int i = 0; i < 2; ++i, CHECK(sum("b", big) == big.v[2])) {
    CHECK(sum("B", (Bigger){{0, 0, 0, 0, 9}}) == 9);
    CHECK(sum("p", &big) == 7 + i);
  }
  CHECK(sum("3", three) + sum("n", wide) == 3 + wide);
  CHECK(sum("fb3", (Floats){{0, 0, 1}}, big, three) == 12);

  Padded (*volatile to)(Long) = pad;
  Long (*volatile from)(Padded) = unpad;
  long (*volatile plain)(long) = identity;
  long around[2] = {0, 5};
  around[0] = plain(from(to((Long){wide})).l);
  CHECK(around[0] == wide && around[1] == 5);
  CHECK(pick((Int){0})((Either){.c = "hello world"}).c[10] == 'd');

  big = read(&big);
  CHECK(square(big).v[0] == 25 && big.v[1] == 4);
  CHECK(countdown((Floats){0}, 4).f[2] == 10);
  CHECK(old_style((Floats){{1, 2, 3}}, 'a', 0.5f).f[2] == 100.5f);
  volatile _Complex double z = 1 + 2i;
  CHECK(z * z / z == z && ldiv(7, 2).rem == 1);
  return failures;
}

Floats old_style(f, c, x) Floats f; char c; float x; {
  f.f[2] += c + x;
  return f;
}
