// A record whose first eightbyte is empty travels as that eightbyte, not as the
// second.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void ignoreOffsets(Classified &C) {
  C.forEach([](ValueType, Passing &How) { How.Offset = 0; });
}

extern const Fault HighOffset = {.Only = Triple::x86_64,
                                 .Misclassify = ignoreOffsets};

} // namespace abismith
