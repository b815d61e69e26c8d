// The callee works on a byte copy of a parameter that must not be moved.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"
#include "lowering/ValueForm.h"

using namespace llvm;

namespace abismith {

static void copyParameter(Argument &Parameter, uint64_t Size) {
  auto *Store = Parameter.hasOneUse()
                    ? dyn_cast<StoreInst>(Parameter.user_back())
                    : nullptr;
  if (!Store)
    return;
  Align Alignment = Store->getAlign();
  AllocaInst *Incoming =
      addLocal(*Parameter.getParent(), Parameter.getType(), Alignment);
  IRBuilder<>(Store->getNextNode())
      .CreateMemCpy(Store->getPointerOperand(), Alignment, Incoming, Alignment,
                    Size);
  Store->setOperand(StoreInst::getPointerOperandIndex(), Incoming);
}

static void copyParameters(Module &M) {
  TypeContext Types;
  SignatureReader Reader(M, Types);
  for (Function &F : M)
    if (isValueForm(F) && !hasMustTailCall(F))
      if (std::optional<Signature> Sig = expectedToOptional(Reader.read(F)))
        for (auto [Parameter, Declared] : zip(F.args(), Sig->Arguments))
          if (Declared.Abi->has(AbiType::Pinned))
            copyParameter(Parameter, Declared.Abi->Size);
}

extern const Fault CalleeMovesArgument = {.Before = copyParameters};

} // namespace abismith
