// A signature in source terms, beside what clang made of it.
#pragma once

#include "lowering/abi/Target.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/IR/DerivedTypes.h"

namespace abismith {

/// Only `Sig` may reach the lowering. The rest is for undoing clang's work, and
/// for checking the lowering's.
struct Arrangement {
  Signature Sig;
  Classification Clang;
  LoweredSignature Lowered;
  /// Of a direct result.
  Piece ResultPiece;
  /// The size of the result without the tail padding that C++ may reuse.
  uint64_t ResultDataSize = 0;
  bool HasAggregate = false;

  /// An unchanged value travels as one LLVM value of its own type, so there is
  /// nothing to undo.
  bool isResultUnchanged() const {
    return Lowered.Type->getReturnType() == Sig.Result.IR;
  }
  bool isArgumentUnchanged(unsigned I) const {
    llvm::ArrayRef<Piece> Pieces = Lowered.getPieces(I);
    return Clang.Arguments[I].isDirect() && Pieces.size() == 1 &&
           Pieces.front().Type == Sig.Arguments[I].IR;
  }
  bool isUnchanged() const {
    return isResultUnchanged() &&
           llvm::all_of(llvm::seq<unsigned>(Sig.Arguments.size()),
                        [&](unsigned I) { return isArgumentUnchanged(I); });
  }
};

} // namespace abismith
