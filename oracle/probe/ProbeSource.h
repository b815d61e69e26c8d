// Source that makes a compiler show how it passes a program's own types.
#pragma once

#include "oracle/frontend/Crossings.h"

namespace abismith {

/// \p P with probes added to its callee half, for Driver.c to call. They print
/// these keys, for function F, its argument A and record R:
///
///   result F, argument F A    where the value travels
///   trusts F A                whether a callee relies on a narrow integer's
///                             having been extended
///   dirty F A                 whether a caller leaves it unextended
///   size R, alignment R, offset R FIELD, bit R FIELD
Program addProbes(Program P, const Crossings &Found);

} // namespace abismith
