// A result of 3, 5, 6 or 7 bytes comes back through a hidden pointer, as it
// does on Windows for x86-64.
#include "fuzz/faults/Fault.h"
#include "lowering/abi/Layout.h"

using namespace llvm;

namespace abismith {

static void returnOddSizesInMemory(Classified &C) {
  const AbiType &T = *C.Sig.Result.Abi;
  if (C.Result.isDirect() && T.Is == AbiType::Record && T.Size < 8 &&
      !isPowerOf2_64(T.Size))
    C.Result = passByAddress(T);
}

extern const Fault WindowsSmallResult = {.Misclassify = returnOddSizesInMemory};

} // namespace abismith
