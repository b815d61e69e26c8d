// What a failure of a Csmith program needs, found without reducing it.
#pragma once

#include "oracle/judge/Judge.h"

namespace abismith {

/// Names for the cause of \p Seen, the failed verdict on the program with the
/// given \p Body. A failure to build is named by the compiler's words. For any
/// other, packing, bit-fields, unions and floats are taken out of the program
/// in turn, and each is named if the failure goes with it.
llvm::Expected<std::vector<std::string>>
nameCause(const Setup &S, std::string Body, const Verdict &Seen);

} // namespace abismith
