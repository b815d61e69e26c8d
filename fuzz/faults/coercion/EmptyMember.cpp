// An empty base or field counts as a byte of integer data.
#include "fuzz/faults/Fault.h"

using namespace llvm;

namespace abismith {

static void fillEmptyMembers(Classified &C) {
  C.reclassify([](AbiType &Record, TypeContext &Types) {
    for (Member &M : Record.Members)
      if (M.Type->IsEmpty && M.Type->Size == 1 && M.Is != Member::VirtualBase)
        M = {Member::Field, cantFail(Types.get({AbiType::Integer, 1})),
             M.BitOffset};
  });
}

extern const Fault EmptyMember = {.Misclassify = fillEmptyMembers};

} // namespace abismith
