// The programs of the LLVM installation that abismith was built against.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace abismith {

/// The path of an LLVM program, such as "clang", "clang++" or "ld.lld". This
/// clang is the one that runs in process.
std::string getLLVMTool(llvm::StringRef Name);

} // namespace abismith
