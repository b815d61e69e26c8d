// The edits that may make a case simpler. Shrink.cpp normalises the results and
// keeps those that are.
#pragma once

#include "fuzz/case/Case.h"

namespace abismith::model {

template <typename T> using Yield = llvm::function_ref<void(T)>;

void editCase(const Case &C, Yield<Case> Out);

/// A measure that every shrinking step lowers, and that orders cases of one
/// size so that reductions of one bug end at the same case.
uint64_t complexityOf(const Case &C);

} // namespace abismith::model
