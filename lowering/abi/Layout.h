// Questions about types that several targets, or the rewrite, ask.
#pragma once

#include "lowering/abi/Target.h"

namespace abismith {

/// Calls \p Visit with the index and place of each element of \p Aggregate that
/// has any bytes.
void forEachElement(llvm::Type *Aggregate, const llvm::DataLayout &Layout,
                    llvm::function_ref<void(unsigned, Piece)> Visit);

/// The scalars and vectors that make up \p IR, with offsets from \p Offset.
llvm::SmallVector<Piece, 4> getLeaves(llvm::Type *IR, uint64_t Offset,
                                      const llvm::DataLayout &Layout);

/// The LLVM type of a value of \p T, which is arithmetic, a pointer or a
/// vector.
llvm::Type *getScalarType(const AbiType &T, llvm::LLVMContext &Context);

/// The LLVM type of \p Value in memory, where integers fill their bytes.
llvm::Type *getMemoryType(ValueType Value, const llvm::DataLayout &Layout);

/// Whether \p T is one machine value to clang, and not made of members.
bool isScalar(const AbiType &T);

/// Whether \p T is an integer that C promotes to `int`.
bool isPromotable(const AbiType &T);

/// What an argument is passed as: for a transparent union, its first member.
ValueType getPassedType(ValueType Argument);

/// Direct, in the value's own LLVM type.
Passing passUnchanged(ValueType Value);

/// InPlace if \p T must not be moved, and otherwise ByAddress.
Passing passByAddress(const AbiType &T);

} // namespace abismith
