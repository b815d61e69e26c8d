#include "oracle/lift/Bare.h"

using namespace llvm;

namespace abismith {

const AbiType *BareTypes::getBare(ValueType Value) {
  return expectedToOptional(Types.get(Value.IR, Layout)).value_or(nullptr);
}

bool BareTypes::isAlike(const AbiType *Source, const AbiType *Bare) {
  if (!Source || !Bare)
    return Source == Bare;
  if (Alike.contains({Source, Bare}))
    return true;
  // In memory, `bool` is `i8`.
  bool SameKind = Source->Is == Bare->Is ||
                  (Source->Is == AbiType::Bool && Bare->Is == AbiType::Integer);
  // C++ differs from C only for a class of no size, and how a wide vector is
  // passed depends on the flags.
  unsigned Flags = Source->Size ? Source->Flags & ~AbiType::CXX : Source->Flags;
  if (!SameKind || Flags || Source->NaturalAlignment ||
      (Source->Is == AbiType::Vector && Source->Size > 16) ||
      Source->Size != Bare->Size || Source->Alignment != Bare->Alignment ||
      Source->Count != Bare->Count)
    return false;
  auto SameField = [&](const Member &A, const Member &B) {
    return A.Is == B.Is && A.BitOffset == B.BitOffset &&
           isAlike(A.Type, B.Type);
  };
  return isAlike(Source->Element, Bare->Element) &&
         llvm::equal(Source->Members, Bare->Members, SameField) &&
         Alike.insert({Source, Bare}).second;
}

bool BareTypes::suffice(const Arrangement &A) {
  auto IsBare = [&](ValueType Value) {
    return isAlike(Value.Abi, getBare(Value));
  };
  return A.ResultDataSize == A.Sig.Result.Abi->Size && IsBare(A.Sig.Result) &&
         all_of(A.Sig.Arguments, IsBare);
}

Signature BareTypes::omit(Signature Sig) {
  for (ValueType &Value :
       concat<ValueType>(MutableArrayRef(Sig.Result), Sig.Arguments))
    if (Value.Abi == getBare(Value))
      Value.Abi = nullptr;
  return Sig;
}

} // namespace abismith
