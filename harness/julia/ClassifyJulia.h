// abismith classify --abi julia.
#pragma once

#include "llvm/Support/Error.h"

namespace abismith {

/// Text that gives the parameters of each record in \p Path. If \p Subject is
/// "julia:COMMAND", Path is Julia source, and that Julia makes the records.
llvm::Expected<std::string> classifyJulia(llvm::StringRef Path,
                                          llvm::StringRef Subject, bool AsJSON);

} // namespace abismith
