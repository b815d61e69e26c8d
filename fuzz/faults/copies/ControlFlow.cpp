// Each fault drops one of the conditions on control flow.
// corpus/copies/faults/ has a program for each, under the fault's name.
#include "fuzz/faults/Fault.h"
#include "lowering/copies/CopyRules.h"

using namespace llvm;

namespace abismith {
namespace {

const struct : CopyRules {
  bool returnsAgain(const CallBase &) const override { return false; }
} ReturnsOnce;

const struct : CopyRules {
  bool mayUnwind(const InvokeInst &) const override { return false; }
} NeverUnwinds;

const struct : CopyRules {
  bool loopsRepeat() const override { return false; }
} OneRound;

} // namespace

extern const Fault IgnoredSetjmp = {.Rules = &ReturnsOnce};
extern const Fault IgnoredHandler = {.Rules = &NeverUnwinds};
extern const Fault IgnoredLoop = {.Rules = &OneRound};

} // namespace abismith
