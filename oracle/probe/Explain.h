// Says why two sides cannot call each other, from what their code does.
#pragma once

#include "oracle/Setup.h"

namespace abismith {

/// Lines such as "arg 5 (__int128): reference reads stack+0..15; subject reads
/// r9 and stack+0..7", for the two-half program \p P that failed as \p V says.
/// There are none when the probes cannot be built or show no difference, as for
/// a fault in a function's body.
std::vector<std::string> explain(const Setup &S, const Program &P,
                                 const Verdict &V);

} // namespace abismith
