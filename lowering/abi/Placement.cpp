#include "lowering/abi/Placement.h"

#include "lowering/abi/Layout.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace abismith {

Location RegisterAssigner::takeStack(uint64_t Offset, uint64_t Size,
                                     Align Alignment) {
  uint64_t Start = alignTo(StackSize, Alignment);
  StackSize = Start + alignTo(std::max<uint64_t>(Size, 1), 8);
  return {Offset, Size, "", Start};
}

/// A coerced type may be wider than the value that it carries.
static void clip(ValuePlacement &Value, uint64_t Size) {
  if (Value.IsAddress)
    return;
  erase_if(Value.Locations, [&](Location &L) { return L.Offset >= Size; });
  for (Location &L : Value.Locations)
    L.Size = std::min(L.Size, Size - L.Offset);
}

Placement RegisterAssigner::run(const Signature &Sig,
                                const Classification &Classes,
                                const DataLayout &Layout) {
  Placement Placed;
  const Passing &Result = Classes.Result;
  Placed.Result.IsAddress = Result.isIndirect();
  if (Result.isDirect() && Sig.Result.Abi->Is != AbiType::Opaque)
    Placed.Result.IsAddress =
        !placeResult(getLeaves(Result.Coerced, Result.Offset, Layout),
                     Placed.Result.Locations);
  if (Placed.Result.IsAddress)
    Placed.Result.Locations = {placeHiddenPointer()};
  clip(Placed.Result, Sig.Result.Abi->Size);

  LoweredSignature Lowered = lowerSignature(Sig, Classes, Layout);
  for (auto [I, Value, How] : enumerate(Sig.Arguments, Classes.Arguments)) {
    ValuePlacement &Argument = Placed.Arguments.emplace_back();
    if (How.Is == Passing::ByVal) {
      Argument.Locations = {
          takeStack(0, Value.Abi->Size, How.Alignment.valueOrOne())};
    } else if (Value.Abi->Is != AbiType::Opaque) {
      Argument.IsAddress = How.isIndirect();
      for (Piece Parameter : Lowered.getPieces(I))
        placeParameter(Parameter, How, Argument.Locations);
    }
    clip(Argument, Value.Abi->Size);
  }
  return Placed;
}

Error unknownConvention(StringRef What, CallingConv::ID ID) {
  return createStringError("the " + What + " of calling convention " +
                           Twine(ID) + " are not known");
}

} // namespace abismith
