// Changes the types of functions, in either direction of the ABI.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Function;
class FunctionType;
} // namespace llvm

namespace abismith {

/// A function of type \p Type that takes the name, the place and the body of
/// \p Old. The body still uses the old arguments.
llvm::Function &retype(llvm::Function &Old, llvm::FunctionType *Type);

struct Retyped {
  llvm::Function *Old, *New;
};

/// Makes all that refers to an old function refer to its new one. They are all
/// of one module.
void redirectUses(llvm::ArrayRef<Retyped> Functions);

} // namespace abismith
