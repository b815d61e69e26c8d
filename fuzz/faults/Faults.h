// The table of planted faults, which measure the oracle and the generators.
#pragma once

#include "oracle/sides/Side.h"

namespace abismith {

/// The faults that the typed generator can show on \p Triple. It is an
/// InputError if there is no lowering for that target.
llvm::Expected<std::vector<llvm::StringRef>>
faultNames(const llvm::Triple &Triple);

/// The subject `fault:NAME`.
llvm::Expected<SideRef> makeFaultSide(llvm::StringRef Name,
                                      const llvm::Triple &Triple);

} // namespace abismith
