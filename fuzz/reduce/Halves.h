// Both halves of a program as one translation unit. C-Vise's passes that work
// on the syntax tree need that to change a type or a function in both at once,
// and a compiler to check that the halves' declarations agree.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace abismith {

/// Rewrites plain tests of CALLEE so that, without the macro, both of their
/// branches are compiled.
std::string joinHalves(llvm::StringRef Text);

/// The reverse.
std::string separateHalves(llvm::StringRef Text);

} // namespace abismith
