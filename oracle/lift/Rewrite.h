// Turns one of clang's functions or calls back into value form.
#pragma once

#include "oracle/lift/Arrangement.h"
#include "oracle/lift/Coercion.h"

namespace abismith {

/// The pieces of argument \p Index among \p All parameters or arguments.
template <typename Range>
Coerced getArgument(const Arrangement &A, unsigned Index, Range &&All) {
  Coerced Value{A.Sig.Arguments[Index],
                A.Clang.Arguments[Index],
                A.Lowered.getPieces(Index),
                {}};
  for (unsigned I = 0; I < Value.Pieces.size(); ++I)
    Value.Values.push_back(All[A.Lowered.Starts[Index] + I]);
  return Value;
}

/// The one piece of a direct result, \p Returned.
Coerced getResult(const Arrangement &A, llvm::Value *Returned);

/// Rewrites the signature, the prologue and the returns of \p F, but not its
/// calls. Returns \p F, or a new function to which the caller must redirect its
/// uses. The ABI attributes go, except that
/// \p KeepExtensions keeps `signext` and `zeroext`.
llvm::Function &liftFunction(llvm::Function &F, const Arrangement &A,
                             bool KeepExtensions);

/// The same for \p Call, whose function must have been lifted first if the call
/// is `musttail`.
llvm::CallBase &liftCall(llvm::CallBase &Call, const Arrangement &A,
                         bool KeepExtensions);

} // namespace abismith
