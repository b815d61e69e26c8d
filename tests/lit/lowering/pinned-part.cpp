// A class that may be copied as bytes, with an empty part that may not.
// RUN: %S/Inputs/same-as-clang %s aarch64-linux-gnu -std=c++20
// RUN: %S/Inputs/same-as-clang %s x86_64-linux-gnu -std=c++20
struct Part {
  Part(const Part &) = default;
  Part(Part &&);
};
// Assignment takes away the implicit move constructor.
#define COPIED(Name, Bases, Members)                                           \
  struct Name Bases {                                                          \
    Members Name &operator=(const Name &);                                     \
  };                                                                           \
  Name pass(Name, Name *);                                                     \
  auto *use##Name = static_cast<Name (*)(Name, Name *)>(pass);

COPIED(Alone, , Part p;)
COPIED(Pointer, , Part p; void *q;)
COPIED(Derived, : Part, )
COPIED(Floats, : Part, float a; float b;)
COPIED(Overlaid, , [[no_unique_address]] Part p; double d;)

// Clang warns that it ignores the attribute here, and then does not.
struct [[clang::trivial_abi]] Base {
  int i;
  ~Base();
};
struct [[clang::trivial_abi]] Shares : virtual Base {};
Shares share(Shares);
auto *useShares = share;
