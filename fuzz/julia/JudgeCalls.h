// Julia's ccall and @cfunction against C, by execution.
#pragma once

#include "fuzz/typed/Route.h"

namespace abismith {

/// Takes the signatures of typed cases to the Julia that is the subject.
extern const Route JuliaRoute;

} // namespace abismith
