// A union is classified by its first member alone.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void dropMembers(Classified &C) {
  C.reclassify([](AbiType &Record, TypeContext &) {
    if (Record.has(AbiType::Union) && !Record.Members.empty())
      Record.Members.resize(1);
  });
}

extern const Fault FirstUnionMember = {.Misclassify = dropMembers};

} // namespace abismith
