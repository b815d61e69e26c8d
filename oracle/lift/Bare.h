// Which signatures value form can state without metadata.
#pragma once

#include "oracle/lift/Arrangement.h"

#include "llvm/ADT/DenseSet.h"

namespace abismith {

class BareTypes {
public:
  BareTypes(TypeContext &Types, const llvm::DataLayout &Layout)
      : Types(Types), Layout(Layout) {}

  /// Whether the LLVM types of \p A, with `signext` and `zeroext`, say all that
  /// its passing can depend on.
  bool suffice(const Arrangement &A);

  /// \p Sig with null for each type that its LLVM type stands for exactly.
  Signature omit(Signature Sig);

private:
  const AbiType *getBare(ValueType Value);
  bool isAlike(const AbiType *Source, const AbiType *Bare);

  TypeContext &Types;
  const llvm::DataLayout &Layout;
  llvm::DenseSet<std::pair<const AbiType *, const AbiType *>> Alike;
};

} // namespace abismith
