// What got worse in the last round.
#pragma once

#include "harness/history/History.h"

namespace abismith {

/// Lost features, more copies and longer run times of the subject, each against
/// the last time that it was measured. Subjects are matched whatever their
/// names. A bug may save copies or time, so a figure that improved when a
/// finding appeared may go back in the round that fixes it.
llvm::Expected<std::vector<Regression>> findRegressions(const Store &Folder,
                                                        const History &H);

} // namespace abismith
