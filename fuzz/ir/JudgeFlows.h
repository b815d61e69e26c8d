// The IR generator's cases, against their C twins.
#pragma once

#include "fuzz/ir/Flow.h"
#include "oracle/judge/Judge.h"

namespace abismith::ir {

/// The reference builds the twins, and the subject the IR at each level. A case
/// that crashes or does not build costs no other its verdict.
llvm::Expected<BatchVerdict> judgeFlows(const Setup &S,
                                        llvm::ArrayRef<Flow> Cases);

/// A module in value form whose main returns 0 if it observes what the twin
/// did.
llvm::Expected<Program> makeReproducer(const Setup &S, const Flow &Case);

} // namespace abismith::ir
