#include "fuzz/faults/Fault.h"

#include "llvm/IR/Type.h"

using namespace llvm;

namespace abismith {

Classification Classified::classify(const Signature &Other) const {
  return cantFail(Real.classify(Other, Layout));
}

Passing Classified::classifyAlone(ValueType Argument) const {
  Signature Alone = Sig;
  Alone.Arguments = {Argument};
  Alone.NumFixed = 1;
  return classify(Alone).Arguments.front();
}

void Classified::reclassify(
    function_ref<void(AbiType &, TypeContext &)> Misread) {
  TypeContext Types;
  DenseMap<const AbiType *, const AbiType *> Rebuilt;
  auto Rebuild = [&](auto &Self, const AbiType *Original) -> const AbiType * {
    if (const AbiType *Known = Rebuilt.lookup(Original))
      return Known;
    AbiType T = *Original;
    if (T.Element)
      T.Element = Self(Self, T.Element);
    for (Member &M : T.Members)
      M.Type = Self(Self, M.Type);
    if (T.Is == AbiType::Record)
      Misread(T, Types);
    return Rebuilt[Original] = cantFail(Types.get(std::move(T)));
  };
  Signature Other = Sig;
  Other.Result.Abi = Rebuild(Rebuild, Other.Result.Abi);
  for (ValueType &Argument : Other.Arguments)
    Argument.Abi = Rebuild(Rebuild, Argument.Abi);
  Classification::operator=(classify(Other));
}

void Classified::forEach(function_ref<void(ValueType, Passing &)> Visit) {
  Visit(Sig.Result, Result);
  for (auto [Argument, How] : zip_equal(Sig.Arguments, Arguments))
    Visit(Argument, How);
}

} // namespace abismith
