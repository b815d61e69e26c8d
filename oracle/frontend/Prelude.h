// The system headers that a program starts with, precompiled.
#pragma once

#include "oracle/frontend/Invocation.h"

namespace abismith {

/// Makes \p Invocation start from a precompiled copy of the `#include <...>`
/// lines that \p Text starts with, and returns the files that it then needs.
/// Does nothing if there are no such lines or they cannot be precompiled.
///
/// The copy is kept in this process and in the user's cache folder, where any
/// number of processes may look for it or replace it at once.
llvm::SmallVector<llvm::MemoryBufferRef, 2>
usePrelude(clang::CompilerInvocation &Invocation, llvm::StringRef Text);

} // namespace abismith
