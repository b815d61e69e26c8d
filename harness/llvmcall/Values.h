// Values of LLVM types, as they are written on the command line.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Constant;
class DataLayout;
class Type;
} // namespace llvm

namespace abismith {

/// Refuses a type that has no such spelling, or a value too large for one.
llvm::Error checkPrintable(llvm::Type *T);

/// An aggregate is its scalars in order; commas and brackets only part them.
llvm::Expected<llvm::Constant *> parseValue(llvm::StringRef Text,
                                            llvm::Type *T);

/// Prints the value at \p Bytes, each float in the fewest digits that name it.
void printValue(llvm::raw_ostream &OS, llvm::Type *T, const uint8_t *Bytes,
                const llvm::DataLayout &Layout, bool Signed);

} // namespace abismith
