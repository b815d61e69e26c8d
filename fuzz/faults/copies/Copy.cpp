// Each fault drops one of the conditions on the copy itself.
// corpus/copies/faults/ has a program for each, under the fault's name.
#include "fuzz/faults/Fault.h"
#include "lowering/copies/CopyRules.h"

using namespace llvm;

namespace abismith {
namespace {

const struct : CopyRules {
  bool mayDrop(const MemTransferInst &) const override { return true; }
} DropsVolatile;

const struct : CopyRules {
  bool beginsLife(const MemTransferInst &) const override { return true; }
} AlwaysInitialises;

const struct : CopyRules {
  bool isAligned(Align, Align) const override { return true; }
} AlwaysAligned;

const struct : CopyRules {
  uint64_t footprint(uint64_t, uint64_t Copied) const override {
    return Copied;
  }
} NoPadding;

const struct : CopyRules {
  bool typesAgree(const MemTransferInst &, llvm::Type *,
                  llvm::Type *) const override {
    return true;
  }
} AnyTypes;

} // namespace

// Only a trap on the first write can see it.
extern const Fault VolatileCopy = {.NeedsProgram = true,
                                   .Rules = &DropsVolatile};
extern const Fault AssignmentInPlace = {.Rules = &AlwaysInitialises};
extern const Fault MisalignedDestination = {.Rules = &AlwaysAligned};
extern const Fault OverwrittenTail = {.Rules = &NoPadding};
// No generated case copies between unrelated types.
extern const Fault PunnedCopy = {.NeedsProgram = true, .Rules = &AnyTypes};

} // namespace abismith
