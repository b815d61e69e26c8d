// An integer argument that is narrower than `int` is not extended.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void dropExtensions(Classified &C) {
  for (Passing &How : C.Arguments)
    if (How.Is == Passing::Extend)
      How = Passing::direct(How.Coerced);
}

extern const Fault NoExtension = {.Only = Triple::x86_64,
                                  .Misclassify = dropExtensions};

} // namespace abismith
