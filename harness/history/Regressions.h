// What got worse in the last round.
#pragma once

#include "harness/history/History.h"

namespace abismith {

/// Lost features, more copies and longer run times of the subject, each against
/// the last time that it was measured. Subjects are matched whatever their
/// names. A bug may save copies or time, so in the round that fixes a finding,
/// a figure may lose what it gained when the finding appeared, and one that was
/// never measured without the bug starts afresh.
llvm::Expected<std::vector<Regression>> findRegressions(const Store &Folder,
                                                        const History &H);

} // namespace abismith
