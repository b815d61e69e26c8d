// From failing cases to one reduced finding for each cause.
#pragma once

#include "fuzz/explore/Explorer.h"
#include "fuzz/typed/Route.h"

namespace abismith {

/// Sends a finding for each cause among \p Suspects that is not one of
/// `Work.Causes`.
///
/// A case is put down to a known cause or to a rule only if it passes without
/// each of the features that those name. Otherwise what still fails is reduced,
/// so a known bug never hides another in the same case.
llvm::Error triage(const ExplorerOptions &Options, const Assignment &Work,
                   std::vector<Suspect> Suspects, Messenger Send,
                   const Route &Via = SourceRoute);

} // namespace abismith
