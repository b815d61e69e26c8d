// When a call may be handed its destination without a look at liveness.
#include "lowering/copies/CopyRules.h"
#include "lowering/copies/Move.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {

/// The first instruction between the call and the copy that could tell that the
/// destination was written early.
static std::optional<Obstacle> checkGap(Memory &Mem, const Move &Proposal) {
  Position CallAt = Proposal.Guest.Accesses.begin()->first;
  SmallVector<Instruction *> Run = Mem.flow().between(CallAt, Proposal.CopyAt);
  if (Run.empty())
    return Obstacle{Obstacle::TooLarge};
  for (Instruction *I : drop_begin(Run)) {
    if (isa<LifetimeIntrinsic>(I) || Mem.idle().contains(I) ||
        !(I->mayReadOrWriteMemory() || I->mayHaveSideEffects()))
      continue;
    Value *Pointer = getLoadStorePointerOperand(I);
    if (!Pointer || Mem.addressOf(Pointer).In->Is != Object::Kind::Variable)
      return Obstacle{Obstacle::StillNeeded, Proposal.host().Base, I};
  }
  return std::nullopt;
}

/// An escape of the destination from which a path leads to \p CallAt. One in an
/// earlier round of a loop was that of an object that has since died.
static std::optional<Obstacle>
checkEarlierEscapes(Memory &Mem, const Move &Proposal, Position CallAt) {
  Object &Host = Proposal.host();
  if (Host.FirstEscape >= CallAt)
    return std::nullopt;
  for (auto Event = Host.Accesses.lower_bound(Host.FirstEscape);
       Event != Host.Accesses.end() && Event->first < CallAt; ++Event) {
    const auto &[At, Use] = *Event;
    if (!Mem.flow().spend(1))
      return Obstacle{Obstacle::TooLarge};
    if (!Mem.rules().exposes(Use) ||
        !Mem.rules().reaches(Use.Member, Proposal.hostBytes()))
      continue;
    PathSearch Search(Mem.flow(), PathSearch::ForwardOnly);
    Search.start(At);
    while (auto Here = Search.next()) {
      if (Mem.flow().isStraight(Here->At, CallAt))
        return Obstacle{Obstacle::Escapes, Host.Base, Use.By};
      if (Here->At < CallAt)
        Search.advance(*Here, Nowhere);
    }
    if (Search.gaveUp())
      return Obstacle{Obstacle::TooLarge};
  }
  return std::nullopt;
}

std::optional<Obstacle> checkInitialisation(Memory &Mem, const Move &Proposal) {
  Position CallAt = Proposal.Guest.Accesses.begin()->first;
  Object &Host = Proposal.host();
  bool Handed = false;
  Effect Unknown = Mem.describeCall(
      *Proposal.Producer, [&](Object &Touched, const Access &Use) {
        Handed |= &Touched == &Host && !hasAny(Use.Effects, Effect::Early) &&
                  Mem.rules().reaches(Use.Member, Proposal.hostBytes());
      });
  if (Handed)
    return Obstacle{Obstacle::SeenByCallee, Host.Base, Proposal.Producer};
  if (auto Why = checkGap(Mem, Proposal))
    return Why;
  if (Unknown == Effect::None && Mem.unknownEffects(CallAt) == Effect::None)
    return std::nullopt;
  return checkEarlierEscapes(Mem, Proposal, CallAt);
}

/// Whether \p A and the destination \p Shared, which is not owned, may overlap.
static bool mayAlias(const Object &A, const Object &Shared) {
  if (A.isOwned())
    return Shared.Is == Object::Kind::Unknown && A.FirstEscape != Nowhere;
  return &A == &Shared || A.Is != Object::Kind::Global ||
         Shared.Is != Object::Kind::Global;
}

std::optional<Obstacle> checkSharedDestination(Memory &Mem,
                                               const Move &Proposal) {
  CallBase &Call = *Proposal.Producer;
  Effect Named = Effect::None;
  Effect Unknown =
      Mem.describeCall(Call, [&](Object &Touched, const Access &Use) {
        if (!hasAny(Use.Effects, Effect::Early) &&
            mayAlias(Touched, Proposal.host()))
          Named |= Use.Effects;
      });
  if (Mem.rules().seesShared(Named, Unknown))
    return Obstacle{Obstacle::SharedDestination, Proposal.host().Base, &Call};
  return checkGap(Mem, Proposal);
}

} // namespace abismith
