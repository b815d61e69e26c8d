// From a user's flags to a run of clang's front end.
#pragma once

#include "oracle/Program.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/TargetParser/Triple.h"

namespace clang {
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace abismith {

/// What clang's driver makes of the language and flags of \p P. The result
/// lasts as long as the process, and asking again is cheap.
llvm::Expected<const clang::CompilerInvocation &>
getInvocation(const Program &P, const llvm::Triple &Triple, unsigned OptLevel);

/// Runs \p Action on \p Source, whose identifier is its path. \p Files are
/// visible beside the real ones. Clang's errors become an InputError.
llvm::Error runFrontEnd(clang::CompilerInvocation Invocation,
                        llvm::MemoryBufferRef Source,
                        llvm::ArrayRef<llvm::MemoryBufferRef> Files,
                        clang::FrontendAction &Action);

} // namespace abismith
