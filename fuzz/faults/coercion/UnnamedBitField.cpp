// An unnamed bit-field is classified as a named one is. GCC does that, and
// clang does not.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void nameBitFields(Classified &C) {
  C.reclassify([](AbiType &Record, TypeContext &) {
    for (Member &M : Record.Members)
      if (M.Is == Member::UnnamedBitField && M.BitWidth != 0)
        M.Is = Member::BitField;
  });
}

extern const Fault UnnamedBitField = {.Only = Triple::x86_64,
                                      .Misclassify = nameBitFields};

} // namespace abismith
