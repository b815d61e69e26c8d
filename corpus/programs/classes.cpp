// Every way in which C++ reaches a function: virtual calls and their thunks,
// virtual bases, inherited constructors, member pointers, lambdas, default
// arguments and member initialisers, and unwinding.
#include <cstdarg>
#include <cstdio>

struct Pair {
  long first;
  double second;
};
struct Big {
  long v[5];
};
struct Self {
  Self(int value) : value(value) {}
  Self(const Self &other) : value(other.get()) {}
  ~Self() { get(); }
  int get() const {
    if (self != this)
      __builtin_trap();
    return value;
  }
  const Self *self = this;
  int value;
};

static int failures;
#define CHECK(holds) (failures += !(holds) && std::puts(#holds))

static Pair twice(Pair p) { return {2 * p.first, 2 * p.second}; }
static Pair (*volatile doubler)(Pair) = twice;
static Pair global = doubler({1, 2});

struct Root {
  Root(Pair p, Self s) : total(p.first + s.get()) {}
  virtual Big spread(Pair p, Big b) = 0;
  virtual Root *me(Self) { return this; }
  virtual Pair sum(int, ...) { return {}; }
  long total;
};
struct Other {
  virtual Self wrap(Self s, char) { return s; }
  Pair member = doubler({3, 4});
};
struct Middle : virtual Root {
  using Root::Root;
  Middle(Big b) : Root({b.v[0], 0}, 0) {}
};
struct Other2 {
  virtual ~Other2() = default;
};
struct Leaf : Other2, Other, Middle {
  using Middle::Middle;
  Big spread(Pair p, Big b) override { return {{p.first, b.v[4], total}}; }
  Leaf *me(Self) override { return this; }
  Self wrap(Self s, char c) override { return s.get() + c; }
};

struct Summer {
  Summer(int count, ...) {
    va_list list;
    va_start(list, count);
    while (count--)
      total += va_arg(list, Pair).first;
    va_end(list);
  }
  long total = 0;
};

void *operator new(decltype(sizeof 0), Big &room, ...) { return &room; }

static long defaulted(Pair p = doubler({5, 6})) { return p.first; }
static Self thrower(Self s) { throw s.get(); }

int main() {
  Leaf leaf({10, 0}, 1);
  Root *volatile root = &leaf;
  Other *volatile other = &leaf;
  CHECK(root->spread({7, 0}, {{0, 0, 0, 0, 8}}).v[2] == 11);
  CHECK(root->me(1) == root);
  CHECK(root->sum(1, Big{}, Pair{}).first == 0);
  CHECK(other->wrap(40, -2).get() == 38);

  Self (Other::*volatile method)(Self, char) = &Other::wrap;
  CHECK((other->*method)(1, 2).get() == 3);
  Big (*lambda)(Self, Pair) = [](Self s, Pair p) {
    return Big{{s.get(), p.first}};
  };
  CHECK(lambda(4, global).v[1] == 2);
  CHECK(leaf.member.second == 8 && defaulted() == 10);
  CHECK(Summer(2, global, leaf.member).total == 8);

  Big room;
  CHECK((new (room, room, global) Pair(global))->second == 4);

  Self kept = 1;
  try {
    Self lost = thrower(kept);
  } catch (int value) {
    CHECK(value == kept.get());
  }
  return failures;
}
