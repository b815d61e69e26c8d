// A record of two eightbytes is still passed as two parameters when the
// registers run out, so one half may get the last register.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void splitRecords(Classified &C) {
  for (auto [Argument, How] : zip(C.Sig.Arguments, C.Arguments))
    if (How.Is == Passing::ByVal && Argument.Abi->Size > 8 &&
        Argument.Abi->Size <= 16)
      How = C.classifyAlone(Argument);
}

extern const Fault SplitRecord = {.Only = Triple::x86_64,
                                  .Misclassify = splitRecords};

} // namespace abismith
