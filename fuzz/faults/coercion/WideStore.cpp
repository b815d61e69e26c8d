// A small result of an odd size is stored as the whole registers that it came
// in, over whatever follows it.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void storeWholeWords(Module &M) {
  forEachCall(M, [](CallBase &Call, const Signature &Sig) {
    const AbiType &T = *Sig.Result.Abi;
    auto *Store =
        Call.hasOneUse() ? dyn_cast<StoreInst>(Call.user_back()) : nullptr;
    if (!Store || T.Is != AbiType::Record || T.has(AbiType::Pinned) ||
        T.Size > 16 || T.Size == 0 || isPowerOf2_64(T.Size))
      return;
    IRBuilder<> Builder(Store->getNextNode());
    Builder.CreateMemSet(Builder.CreatePtrAdd(Store->getPointerOperand(),
                                              Builder.getInt64(T.Size)),
                         Builder.getInt8(0), PowerOf2Ceil(T.Size) - T.Size,
                         Align());
  });
}

extern const Fault WideStore = {.Before = storeWholeWords};

} // namespace abismith
