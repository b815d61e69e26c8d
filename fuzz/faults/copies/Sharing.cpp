// Each fault drops one of the conditions on sharing storage.
// corpus/copies/faults/ has a program for each, under the fault's name.
#include "fuzz/faults/Fault.h"
#include "lowering/copies/CopyRules.h"

using namespace llvm;

namespace abismith {
namespace {

const struct : CopyRules {
  bool collide(Effect, Effect) const override { return false; }
} NeverCollide;

const struct : CopyRules {
  bool clobbers(Effect) const override { return false; }
} NeverClobbers;

const struct : CopyRules {
  bool replaces(const Access &Use, ByteRange) const override {
    return hasAny(Use.Effects, Effect::Write);
  }
} AnyWriteReplaces;

const struct : CopyRules {
  bool addressesClash(bool, bool) const override { return false; }
} NeverClash;

const struct : CopyRules {
  bool changes(const Instruction &, const LoadInst &) const override {
    return false;
  }
} NeverChanges;

const struct : CopyRules {
  bool needsClamp(bool) const override { return false; }
} NeverClamps;

const struct : CopyRules {
  bool needsLongerLife(bool) const override { return false; }
} KeepsMarkers;

} // namespace

extern const Fault AliasedArgument = {.Rules = &NeverCollide};
extern const Fault MergedLiveLocals = {.Rules = &NeverClobbers};
extern const Fault PartialWriteKills = {.Rules = &AnyWriteReplaces};
// A generated case makes a call after the comparison, which keeps the copy.
extern const Fault EqualAddresses = {.NeedsProgram = true,
                                     .Rules = &NeverClash};
extern const Fault StaleIndex = {.Rules = &NeverChanges};
extern const Fault UncheckedIndex = {.Rules = &NeverClamps};
extern const Fault ShortLifetime = {.Rules = &KeepsMarkers};

} // namespace abismith
