#include "lowering/copies/Move.h"

#include "lowering/ValueForm.h"
#include "lowering/copies/CopyRules.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {

CallBase *producerOf(const Object &Slot, Position CopyAt) {
  if (Slot.Is != Object::Kind::Local || Slot.Accesses.size() != 2 ||
      Slot.Accesses.rbegin()->first != CopyAt)
    return nullptr;
  const Access &First = Slot.Accesses.begin()->second;
  auto *Call = dyn_cast<CallBase>(First.By);
  return Call && Call->hasStructRetAttr() &&
                 First.Effects == Effect::Overwrite &&
                 First.Bytes.covers({0, int64_t(Slot.Size)})
             ? Call
             : nullptr;
}

/// Whether every use of \p Guest is in the straight run of the copy.
static bool isConfined(Flow &Paths, const Object &Guest, Position CopyAt) {
  auto InRun = [&](const Instruction *I) {
    return isa<LifetimeIntrinsic>(I) ||
           Paths.isInRunOf(*I->getParent(), CopyAt);
  };
  return !Guest.HasUnnumberedUses && !hasAny(Guest.Effects, Effect::Escape) &&
         Paths.spend(Guest.Accesses.size()) &&
         all_of(Guest.Accesses,
                [&](auto &Use) { return InRun(Use.second.By); }) &&
         all_of(Guest.Base->users(),
                [&](const User *U) { return InRun(cast<Instruction>(U)); });
}

static bool isTemporary(Flow &Paths, const Object &Source, Position CopyAt) {
  if (Source.LastUse != CopyAt || Source.FirstUse == CopyAt ||
      !Paths.isStraight(Source.FirstUse, CopyAt) ||
      !isConfined(Paths, Source, CopyAt))
    return false;
  // In a loop, it must not read what an earlier round left in it.
  bool Fresh = !Paths.inLoop(CopyAt) ||
               (!Source.Markers.empty() &&
                Source.Markers.begin()->first < Source.FirstUse &&
                Paths.isStraight(Source.Markers.begin()->first, CopyAt));
  int64_t Written = Fresh ? Source.Size : 0;
  for (const auto &[_, Use] : Source.Accesses) {
    if (hasAny(Use.Effects, Effect::Read) &&
        std::min<int64_t>(Use.Bytes.End, Source.Size) > Written)
      return false;
    if (hasAll(Use.Effects, Effect::Overwrite) && Use.Bytes.Begin <= Written)
      Written = std::max(Written, Use.Bytes.End);
  }
  return true;
}

static bool fits(const Move &Proposal) {
  const Object &Host = Proposal.host();
  if (!Host.isOwned())
    return Proposal.Producer != nullptr;
  if (!Proposal.Home.Offset)
    return Proposal.Size <= Host.Size;
  return ByteRange{0, int64_t(Host.Size)}.covers(Proposal.hostBytes());
}

/// Sets HostAlignment: a local can be given more, any other host has what it
/// has. Returns whether the guest's home is then aligned enough.
static bool align(Move &Proposal, const CopyRules &Rules) {
  const Object &Host = Proposal.host();
  Align Needed = Proposal.Guest.Alignment;
  if (CallBase *Call = Proposal.Producer)
    Needed = Call->getParamAlign(0).value_or(Needed);
  Proposal.HostAlignment = Host.Is == Object::Kind::Local
                               ? std::max(Host.Alignment, Needed)
                               : Host.Alignment;
  Align Known;
  if (Proposal.IsTemporary)
    Known = Proposal.Copy.getDestAlign().valueOrOne();
  else if (Proposal.IsSnapshot)
    Known = Proposal.Copy.getSourceAlign().valueOrOne();
  if (Host.isOwned() && Proposal.Home.Offset)
    Known = std::max(
        Known, commonAlignment(Proposal.HostAlignment, *Proposal.Home.Offset));
  else if (Host.isOwned())
    Known = std::min(Known, Proposal.HostAlignment);
  return Rules.isAligned(Known, Needed);
}

std::variant<Move, Obstacle> proposeMove(Memory &Mem, Position At,
                                         bool GuestIsSource) {
  auto &Copy = cast<MemTransferInst>(Mem.flow().at(At));
  Address From = Mem.addressOf(Copy.getRawSource());
  Address Home = Mem.addressOf(Copy.getRawDest());
  if (!GuestIsSource)
    std::swap(From, Home);
  Object &Guest = *From.In;
  uint64_t Copied = cast<ConstantInt>(Copy.getLength())->getLimitedValue();
  if (Guest.Is != Object::Kind::Local || From.Offset != 0 ||
      &Guest == Home.In || Copied == 0 || Copied > Guest.Size ||
      alignTo(Copied, Guest.Alignment) < Guest.Size ||
      Guest.Base->getType() != Home.In->Base->getType())
    return Obstacle{Obstacle::NoLocal};

  const CopyRules &Rules = Mem.rules();
  Move Proposal = {Copy, At, Guest, Home, Rules.footprint(Guest.Size, Copied)};
  Proposal.IsTemporary = GuestIsSource && isTemporary(Mem.flow(), Guest, At);
  if (Proposal.IsTemporary)
    Proposal.Producer = producerOf(Guest, At);
  // Nothing lives in the padding of an object that the IR gives its full size.
  Proposal.CopiesAll =
      Copied >= Proposal.Size ||
      (Copy.hasMetadata(BytesMetadata) && Home.Pointee == Guest.Allocated);
  Proposal.IsSnapshot = !GuestIsSource && !Home.Offset &&
                        Guest.FirstUse == At && Proposal.CopiesAll &&
                        isConfined(Mem.flow(), Guest, At);
  if (!fits(Proposal))
    return Obstacle{Obstacle::NoLocal};
  if (!align(Proposal, Rules))
    return Obstacle{Obstacle::Misaligned, Home.In->Base};
  return Proposal;
}

} // namespace abismith
