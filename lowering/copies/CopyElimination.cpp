#include "lowering/copies/CopyElimination.h"

#include "lowering/copies/CopyRules.h"
#include "lowering/copies/Move.h"
#include "lowering/copies/analysis/Callees.h"

#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {
namespace {

/// The order in which copies are tried. A return slot has the shortest life, so
/// moving it stands least in the way of other moves.
enum class Turn { Initialisation, Assignment, Other };

class Eliminator {
public:
  Eliminator(Function &F, const CopyRules &Rules, Callees &Known)
      : Rules(Rules), Mem(F, Rules, Known), Paths(Mem.flow()) {}

  void run(LoweringStats &Stats);

private:
  MemTransferInst &copyAt(Position At) const {
    return cast<MemTransferInst>(Paths.at(At));
  }
  Turn turnOf(Position At);
  std::optional<Obstacle> remove(Position At, Turn Its);
  std::optional<Obstacle> check(const Move &Proposal, Turn Its);
  std::optional<Obstacle> checkLiveness(const Move &Proposal);
  void sweep(LoweringStats &Stats);

  const CopyRules &Rules;
  Memory Mem;
  Flow &Paths;
};

} // namespace

Turn Eliminator::turnOf(Position At) {
  if (!producerOf(*Mem.addressOf(copyAt(At).getRawSource()).In, At))
    return Turn::Other;
  return Rules.beginsLife(copyAt(At)) ? Turn::Initialisation : Turn::Assignment;
}

/// Whether \p Small has a copy that is likely to stay. The optimiser would turn
/// that into a few loads and stores, but not once Small is a call's argument.
static bool isBetterAsScalars(const Object &Small) {
  constexpr uint64_t LargestWorthSplitting = 64;
  return Small.Is == Object::Kind::Local && !Small.NeedsMemory &&
         Small.Size <= LargestWorthSplitting &&
         (Small.HasOutsideCopy || Small.CopiesOut > 1);
}

std::optional<Obstacle> Eliminator::checkLiveness(const Move &Proposal) {
  if (Mem.hasHiddenEdges())
    return Obstacle{Obstacle::HiddenEdges};
  if (Mem.hasAliasScopes())
    return Obstacle{Obstacle::AliasScopes};
  for (const Object *Side : {&Proposal.Guest, &Proposal.host()})
    if (Side->Is == Object::Kind::Local &&
        hasAny(Side->Effects, Effect::Anchor))
      return Obstacle{Obstacle::Anchored, Side->Base};
  if (!Proposal.Home.Offset && !Proposal.IsTemporary && !Proposal.IsSnapshot)
    return Obstacle{Obstacle::AddressTooLate, Proposal.host().Base};
  if (std::optional<Obstacle> Why = checkInterference(Mem, Proposal))
    return Why;
  if (!Proposal.Copy.getFunction()->hasOptNone())
    for (const Object *Side : {&Proposal.Guest, &Proposal.host()})
      if (isBetterAsScalars(*Side))
        return Obstacle{Obstacle::BetterAsScalars, Side->Base};
  return std::nullopt;
}

std::optional<Obstacle> Eliminator::check(const Move &Proposal, Turn Its) {
  const Object &Host = Proposal.host();
  // A result is stored with its own type; another copy may be a memcpy call.
  if (Its == Turn::Other &&
      !Rules.typesAgree(Proposal.Copy, Proposal.Guest.Allocated,
                        Proposal.Home.Pointee))
    return Obstacle{Obstacle::Reinterpreted};

  std::optional<Obstacle> Why;
  if (!Proposal.CopiesAll)
    Why = {Obstacle::TailPadding, Host.Base};
  else if (Proposal.Producer && Rules.beginsLife(Proposal.Copy))
    Why = checkInitialisation(Mem, Proposal);
  else if (!Host.isOwned())
    Why = checkSharedDestination(Mem, Proposal);
  else
    return checkLiveness(Proposal);
  // Liveness may still show that the obstacle does no harm.
  return Why && Host.isOwned() && !checkLiveness(Proposal) ? std::nullopt : Why;
}

std::optional<Obstacle> Eliminator::remove(Position At, Turn Its) {
  MemTransferInst &Copy = copyAt(At);
  if (!Rules.mayDrop(Copy))
    return Obstacle{Obstacle::Volatile};
  if (!isa<ConstantInt>(Copy.getLength()))
    return Obstacle{Obstacle::VariableLength};
  const Object &Source = *Mem.addressOf(Copy.getRawSource()).In;
  const Object &Destination = *Mem.addressOf(Copy.getRawDest()).In;
  if (auto *Global = dyn_cast<GlobalVariable>(Source.Base))
    if (Global->isConstant())
      return Obstacle{Obstacle::Constant};

  // A move costs as much as the guest has accesses, so the lighter side goes
  // first. The other is tried only if that one cannot be a guest at all.
  bool SourceFirst = producerOf(Source, At) ||
                     Source.Accesses.size() <= Destination.Accesses.size();
  for (bool GuestIsSource : {SourceFirst, !SourceFirst}) {
    std::variant<Move, Obstacle> Proposed = proposeMove(Mem, At, GuestIsSource);
    if (const auto *Proposal = std::get_if<Move>(&Proposed)) {
      std::optional<Obstacle> Why = check(*Proposal, Its);
      return Why ? Why : applyMove(Mem, *Proposal);
    }
    if (std::get<Obstacle>(Proposed).Is != Obstacle::NoLocal)
      return std::get<Obstacle>(Proposed);
  }
  return Obstacle{Obstacle::NoLocal};
}

/// Nothing is erased until the end, so that positions stay valid.
void Eliminator::sweep(LoweringStats &Stats) {
  for (Instruction *I : Mem.idle()) {
    auto &Copy = cast<MemTransferInst>(*I);
    remarkRemoved(Copy);
    ++Stats.CopiesRemoved;
    Stats.BytesRemoved += cast<ConstantInt>(Copy.getLength())->getZExtValue();
    Copy.eraseFromParent();
  }
  for (Instruction *Marker : Mem.droppedMarkers())
    Marker->eraseFromParent();
  for (const Object &Named : Mem.objects())
    if (Named.Home)
      cast<Instruction>(Named.Base)->eraseFromParent();
}

void Eliminator::run(LoweringStats &Stats) {
  SmallVector<std::pair<Turn, Position>> Order;
  for (Position At : Mem.copies())
    Order.emplace_back(turnOf(At), At);
  sort(Order);

  SmallVector<std::pair<Position, Obstacle>> Kept;
  for (auto [Its, At] : Order) {
    if (Mem.idle().contains(&copyAt(At)))
      continue;
    Paths.allowForCopy();
    if (std::optional<Obstacle> Why = remove(At, Its))
      Kept.emplace_back(At, *Why);
  }
  // A later move may have made a kept copy idle after all.
  for (const auto &[At, Why] : Kept)
    if (!Mem.idle().contains(&copyAt(At)))
      remarkKept(copyAt(At), Why);
  sweep(Stats);
}

/// Whether \p F has a copy that could go, or that a remark should explain.
static bool isWorthScanning(const Function &F) {
  bool Explains = wantsRemarks(F);
  return any_of(instructions(F), [&](const Instruction &I) {
    const auto *Copy = dyn_cast<MemTransferInst>(&I);
    return Copy && (Explains || !isa<Constant>(Copy->getRawSource()));
  });
}

void eliminateCopies(ArrayRef<Function *> Functions, const CopyRules *Rules,
                     LoweringStats &Stats) {
  const CopyRules Sound;
  if (!Rules)
    Rules = &Sound;
  Callees Known(*Rules);
  for (Function *F : Functions) {
    if (isWorthScanning(*F))
      Eliminator(*F, *Rules, Known).run(Stats);
    remarkPassedByValue(*F);
  }
}

} // namespace abismith
