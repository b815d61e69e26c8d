// Attributes are not renumbered when an empty argument is dropped, so a narrow
// integer after it is extended as the argument before it would be.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void shiftExtensions(Classified &C) {
  const SmallVector<Passing, 8> Right = C.Arguments;
  unsigned Dropped = 0;
  for (auto [I, How] : enumerate(C.Arguments)) {
    if (How.Is == Passing::Ignore) {
      ++Dropped;
    } else if (How.Is == Passing::Extend) {
      const Passing &Other = Right[I - Dropped];
      How = Other.Is == Passing::Extend
                ? Passing::extend(How.Coerced, Other.Signed)
                : Passing::direct(How.Coerced);
    }
  }
}

extern const Fault MisplacedExtension = {.Only = Triple::x86_64,
                                         .Misclassify = shiftExtensions};

} // namespace abismith
