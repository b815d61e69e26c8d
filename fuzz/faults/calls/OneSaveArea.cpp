// `va_arg` reads both halves of a mixed pair from one register save area.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

/// Whether \p Address adds `gp_offset` or `fp_offset` to a loaded pointer.
static bool isInSaveArea(const GetElementPtrInst &Address) {
  return Address.getNumIndices() == 1 &&
         Address.getSourceElementType()->isIntegerTy(8) &&
         isa<LoadInst>(Address.getPointerOperand()) &&
         isa<LoadInst>(Address.getOperand(1)) &&
         Address.getOperand(1)->getType()->isIntegerTy(32);
}

static void readAdjacentWords(Module &M) {
  for (GetElementPtrInst *Second : findAll<GetElementPtrInst>(M)) {
    auto *First = dyn_cast_if_present<GetElementPtrInst>(Second->getPrevNode());
    if (!First || !isInSaveArea(*First) || !isInSaveArea(*Second) ||
        First->getPointerOperand() != Second->getPointerOperand())
      continue;
    Second->setOperand(0, First);
    Second->setOperand(1, IRBuilder<>(Second).getInt32(8));
  }
}

extern const Fault OneSaveArea = {.Only = Triple::x86_64,
                                  .After = readAdjacentWords};

} // namespace abismith
