// A virtual call keeps its value-form signature.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

/// Whether the callee is an entry of a table that an argument points to.
static bool isVirtual(CallBase &Call) {
  auto *Entry = dyn_cast<LoadInst>(Call.getCalledOperand());
  auto *Table =
      Entry ? dyn_cast<LoadInst>(
                  Entry->getPointerOperand()->stripInBoundsConstantOffsets())
            : nullptr;
  return Table && Call.hasArgument(Table->getPointerOperand());
}

static void missVirtualCalls(Module &M) { missCalls(M, isVirtual); }

extern const Fault MissedVirtualCall = {.Before = missVirtualCalls};

} // namespace abismith
