// Modules as libFuzzer's inputs. They are text, so any `.ll` file is a seed and
// a failing input is a test. The file that goes with this one also holds the
// custom mutator and crossover.
#pragma once

#include "llvm/IR/Module.h"

namespace abismith {

/// Null unless \p Text is a valid module.
std::unique_ptr<llvm::Module> readModule(llvm::StringRef Text,
                                         llvm::LLVMContext &Context);

std::string writeModule(const llvm::Module &M);

} // namespace abismith
