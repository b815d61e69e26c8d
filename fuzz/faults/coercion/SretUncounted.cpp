// The hidden pointer is not counted against the integer registers.
#include "fuzz/faults/Fault.h"

#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith {

static void forgetHiddenPointer(Classified &C) {
  if (!C.Result.isIndirect())
    return;
  const AbiType Void;
  Signature Other = C.Sig;
  Other.Result = {&Void, Type::getVoidTy(Other.Result.IR->getContext())};
  C.Arguments = C.classify(Other).Arguments;
}

extern const Fault SretUncounted = {.Only = Triple::x86_64,
                                    .Misclassify = forgetHiddenPointer};

} // namespace abismith
