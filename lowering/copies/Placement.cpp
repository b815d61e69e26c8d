// Moves a guest into its host: the address, the lifetime markers, the uses.
#include "lowering/copies/CopyRules.h"
#include "lowering/copies/Move.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {

bool becomesIdle(Memory &Mem, const Move &Proposal, Position At) {
  if (At == Proposal.CopyAt)
    return true;
  auto *Copy = dyn_cast<MemTransferInst>(&Mem.flow().at(At));
  if (!Copy || !Proposal.Home.Offset || !isa<ConstantInt>(Copy->getLength()) ||
      !Mem.rules().mayDrop(*Copy))
    return false;
  Address Inner = Mem.addressOf(Copy->getRawSource());
  Address Outer = Mem.addressOf(Copy->getRawDest());
  if (Inner.In != &Proposal.Guest)
    std::swap(Inner, Outer);
  return Inner.In == &Proposal.Guest && Outer.In == Proposal.Home.In &&
         Inner.Offset && Inner.movedTo(Proposal.Home).Offset == Outer.Offset;
}

/// Moves what the destination's address needs of \p Run to the start of it.
static bool hoistAddress(Memory &Mem, const Move &Proposal,
                         ArrayRef<Instruction *> Run) {
  SmallPtrSet<Value *, 8> Needed = {Proposal.Copy.getRawDest()};
  SmallVector<Instruction *> Hoisted;
  SmallVector<LoadInst *> Loads;
  for (Instruction *I : reverse(Run)) {
    if (!Mem.flow().spend(Loads.size()) || any_of(Loads, [&](LoadInst *Load) {
          return Mem.rules().changes(*I, *Load);
        }))
      return false;
    if (!Needed.contains(I))
      continue;
    auto *Load = dyn_cast<LoadInst>(I);
    if (Load && Mem.addressOf(Load->getPointerOperand()).In->Is ==
                    Object::Kind::Variable)
      Loads.push_back(Load);
    else if (I->mayReadOrWriteMemory() || !isSafeToSpeculativelyExecute(I))
      return false;
    Hoisted.push_back(I);
    Needed.insert_range(I->operand_values());
  }
  for (Instruction *I : reverse(Hoisted)) {
    I->moveBefore(Run.front()->getIterator());
    Proposal.host().HasUnnumberedUses = true;
    I->dropUBImplyingAttrsAndMetadata();
    if (!I->getType()->isPointerTy() || !Mem.addressOf(I).Offset)
      I->dropPoisonGeneratingAnnotations();
  }
  return true;
}

/// \p Pointer if a guest fits there, and otherwise the host's first element. An
/// index can only be out of bounds if the copy is not reached, and then the
/// host's value is not needed.
static Value *clamp(const Move &Proposal, Value *Pointer, Instruction &Before) {
  Object &Host = Proposal.host();
  Host.HasUnnumberedUses = true;
  IRBuilder<> Builder(&Before);
  Value *Last = Builder.CreateConstInBoundsGEP1_64(
      Builder.getInt8Ty(), Host.Base, Host.Size - Proposal.Size);
  Value *NotBelow = Builder.CreateICmpUGE(Pointer, Host.Base);
  Value *Fits =
      Builder.CreateAnd(NotBelow, Builder.CreateICmpULE(Pointer, Last));
  return Builder.CreateSelect(Fits, Pointer, Host.Base);
}

/// The copy's own destination, made available to the first use of a temporary.
static Value *addressBeforeTemporary(Memory &Mem, const Move &Proposal) {
  Position First = Proposal.Guest.FirstUse;
  Value *Pointer = Proposal.Copy.getRawDest();
  if (!isa<Instruction>(Pointer))
    return Pointer;
  SmallVector<Instruction *> Run = Mem.flow().between(First, Proposal.CopyAt);
  if (Run.empty() || !hoistAddress(Mem, Proposal, Run))
    return nullptr;
  bool MayLeave = Mem.unknownEffects(First) != Effect::None ||
                  Mem.nextUnknown(First) < Proposal.CopyAt;
  if (Proposal.host().isOwned() && !Proposal.Home.Offset &&
      !Mem.rules().beginsLife(Proposal.Copy) &&
      Mem.rules().needsClamp(MayLeave))
    return clamp(Proposal, Pointer, *Run.front());
  return Pointer;
}

/// The home's address, computed before any use of the guest.
static Value *addressAtEntry(const Move &Proposal) {
  auto &Guest = cast<AllocaInst>(*Proposal.Guest.Base);
  Object &Host = Proposal.host();
  if (auto *Slot = dyn_cast<AllocaInst>(Host.Base))
    Slot->moveBefore(Guest.getParent()->begin());
  if (*Proposal.Home.Offset == 0)
    return Host.Base;
  Host.HasUnnumberedUses = true;
  IRBuilder<> Builder(&Guest);
  Builder.SetCurrentDebugLocation({});
  return Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Host.Base,
                                            *Proposal.Home.Offset);
}

static bool isStart(const std::pair<const Position, LifetimeIntrinsic *> &M) {
  return M.second->getIntrinsicID() == Intrinsic::lifetime_start;
}

/// Whether \p Outer is alive for as long as \p Inner is, given that both are
/// alive at the copy.
static bool encloses(Flow &Paths, const Object &Outer, const Object &Inner) {
  if (Outer.Markers.empty())
    return true;
  if (!Paths.spend(Inner.Markers.size()) ||
      count_if(Inner.Markers, isStart) != 1)
    return false;
  PathSearch Search(Paths);
  Search.start(find_if(Inner.Markers, isStart)->first);
  while (auto Here = Search.next()) {
    if (Outer.Markers.contains(Here->At))
      return false;
    auto Own = Inner.Markers.find(Here->At);
    if (Own == Inner.Markers.end() || isStart(*Own))
      Search.advance(*Here, std::min(nextIn(Inner.Markers, Here->At),
                                     nextIn(Outer.Markers, Here->At)));
  }
  return !Search.gaveUp();
}

/// Whether the host is alive from the first use of a temporary to the copy.
static bool enclosesTemporary(Flow &Paths, const Move &Proposal) {
  const auto &Markers = Proposal.host().Markers;
  return std::none_of(Markers.lower_bound(Proposal.Guest.FirstUse),
                      Markers.lower_bound(Proposal.CopyAt),
                      [&](const auto &Marker) {
                        return Paths.isStraight(Marker.first, Proposal.CopyAt);
                      });
}

/// Leaves the host with the markers of whichever of the two lives longer, or
/// with none if neither's life encloses the other's.
static void mergeLifetimes(Memory &Mem, const Move &Proposal) {
  Object &Guest = Proposal.Guest, &Host = Proposal.host();
  bool HostEncloses = Proposal.IsTemporary
                          ? enclosesTemporary(Mem.flow(), Proposal)
                          : encloses(Mem.flow(), Host, Guest);
  if (Mem.rules().needsLongerLife(HostEncloses)) {
    bool GuestEncloses = encloses(Mem.flow(), Guest, Host);
    Mem.dropMarkers(Host);
    if (GuestEncloses) {
      for (auto &[At, Marker] : Guest.Markers)
        Marker->setOperand(0, Host.Base);
      Host.Markers = Guest.Markers;
    }
  }
  Mem.dropMarkers(Guest);
}

/// The copy showed the optimiser that the host's old value is dead, and a
/// return slot does not. Where the host has markers, a fresh life says the
/// same.
static void restartLifetime(Memory &Mem, const Move &Proposal) {
  Object &Host = Proposal.host();
  Position CallAt = Proposal.Guest.Accesses.begin()->first;
  if (Host.Markers.empty() || Host.Size != Proposal.Size ||
      !Proposal.CopiesAll || Host.FirstUse >= CallAt ||
      Host.Accesses.contains(CallAt) ||
      Host.FirstEscape <= Mem.flow().latestBefore(CallAt) ||
      nextIn(Host.Accesses, CallAt) < Proposal.CopyAt)
    return;
  IRBuilder<> Builder(Proposal.Producer);
  Builder.CreateLifetimeEnd(Host.Base);
  Builder.CreateLifetimeStart(Host.Base);
}

std::optional<Obstacle> applyMove(Memory &Mem, const Move &Proposal) {
  Object &Guest = Proposal.Guest, &Host = Proposal.host();
  bool HasFixedHome = Host.isOwned() && Proposal.Home.Offset;
  Value *Pointer = nullptr;
  if (Proposal.IsTemporary && !(HasFixedHome && *Proposal.Home.Offset == 0))
    Pointer = addressBeforeTemporary(Mem, Proposal);
  else if (Proposal.IsSnapshot)
    Pointer = Proposal.Copy.getRawSource();
  if (!Pointer && HasFixedHome)
    Pointer = addressAtEntry(Proposal);
  if (!Pointer)
    return Obstacle{Obstacle::AddressTooLate, Host.Base};

  for (const auto &[At, Use] : make_early_inc_range(Guest.Accesses))
    if (becomesIdle(Mem, Proposal, At))
      Mem.markIdle(At, Guest, Host);
  mergeLifetimes(Mem, Proposal);
  if (Proposal.Producer)
    restartLifetime(Mem, Proposal);
  Guest.Base->replaceAllUsesWith(Pointer);
  Host.Alignment = Proposal.HostAlignment;
  if (Host.Is == Object::Kind::Local)
    cast<AllocaInst>(Host.Base)->setAlignment(Host.Alignment);
  Mem.move(Guest, Proposal.Home, Pointer);
  return std::nullopt;
}

} // namespace abismith
