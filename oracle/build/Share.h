// Functions that both sides have made alike, so that each is compiled once.
#pragma once

#include "llvm/IR/Module.h"

namespace abismith {

/// Moves the functions that \p A and \p B define alike into a new module, or
/// returns null if there are none. Either module, linked with the new one, is
/// then the program that it was. Data stays where it is. What was local and is
/// now linked to gets \p Suffix on its name.
std::unique_ptr<llvm::Module>
extractSharedCode(llvm::Module &A, llvm::Module &B, llvm::StringRef Suffix);

} // namespace abismith
