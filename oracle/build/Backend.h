// LLVM's optimiser and code generator, set up as clang sets them up.
#pragma once

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace abismith {

/// Registers the targets. A parent calls it so that its children need not.
void initialiseBackend();

/// Runs the pipeline of -O\p Level on \p M, which must not be in value form.
llvm::Error optimise(llvm::Module &M, unsigned Level);

/// The bytes of a position-independent object file.
llvm::Expected<std::string> emitObject(llvm::Module &M, unsigned Level);

} // namespace abismith
