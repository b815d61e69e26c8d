// Each fault drops one of the conditions on what a callee can see.
// corpus/copies/faults/ has a program for each, under the fault's name.
#include "fuzz/faults/Fault.h"
#include "lowering/copies/CopyRules.h"

using namespace llvm;

namespace abismith {
namespace {

const struct : CopyRules {
  bool knowsBody(const Function &) const override { return true; }
} AnyBody;

const struct : CopyRules {
  bool exposes(const Access &) const override { return false; }
} NeverExposes;

const struct : CopyRules {
  bool reaches(ByteRange, ByteRange) const override { return false; }
} NeverReaches;

const struct : CopyRules {
  bool seesShared(Effect, Effect) const override { return false; }
} NeverSees;

} // namespace

extern const Fault TrustedWeakBody = {.Rules = &AnyBody};
extern const Fault IgnoredEscape = {.Rules = &NeverExposes};
// Clang 22 has this fault too, so a generated case blames the reference.
extern const Fault SelfInitialisation = {.NeedsProgram = true,
                                         .Rules = &NeverReaches};
extern const Fault SharedDestination = {.Rules = &NeverSees};

} // namespace abismith
