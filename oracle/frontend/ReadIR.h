// Reads and checks LLVM IR without letting LLVM end the process over it.
#pragma once

#include "oracle/Program.h"

#include "llvm/IR/Module.h"

namespace abismith {

/// Parses and verifies the text or bitcode of \p P. A module that names no
/// target gets \p Default, or else the host, and that target's data layout.
/// Anything invalid is an InputError.
llvm::Expected<std::unique_ptr<llvm::Module>>
readIR(const Program &P, const llvm::Triple &Default,
       llvm::LLVMContext &Context);

/// Verifies \p M, debug information included. \p What names it in the error.
llvm::Error verifyIR(const llvm::Module &M, const llvm::Twine &What);

} // namespace abismith
