// The LLVM types that make the back end use the registers of given classes.
#pragma once

#include "lowering/abi/Target.h"
#include "lowering/targets/x86/Eightbytes.h"

namespace abismith::x86 {

/// Passes \p Value in registers of \p Classes, which are not MEMORY. The psABI
/// allows many types for this; the choice is clang's.
Passing coerce(ValueType Value, Eightbytes Classes,
               const llvm::DataLayout &Layout);

} // namespace abismith::x86
