// A second eightbyte of nothing but padding takes an integer register.
#include "fuzz/faults/Fault.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith {

static void passPadding(Classified &C) {
  for (auto [Argument, How] : zip(C.Sig.Arguments, C.Arguments))
    if (How.Is == Passing::Direct && How.Offset == 0 &&
        Argument.Abi->Size == 16 && C.Layout.getTypeAllocSize(How.Coerced) <= 8)
      How.Coerced = StructType::get(
          How.Coerced, Type::getInt64Ty(Argument.IR->getContext()));
}

extern const Fault PaddingRegister = {.Only = Triple::x86_64,
                                      .Misclassify = passPadding};

} // namespace abismith
