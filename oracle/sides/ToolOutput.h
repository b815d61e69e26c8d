// Reading what someone else's compiler or pass has to say.
#pragma once

#include "oracle/support/Process.h"

#include "llvm/IR/Module.h"

namespace abismith {

/// Success if the tool succeeded; otherwise a BuildError that tells a crash or
/// a hang from a refusal, and holds the tool's own words.
llvm::Error checkToolExit(const Exit &Result);

/// Parses IR or bitcode that may come from a later LLVM, dropping the
/// attributes and flags that LLVM 22 does not know.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseForeignIR(std::string Text, llvm::LLVMContext &Context);

} // namespace abismith
