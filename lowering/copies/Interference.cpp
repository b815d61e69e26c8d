// Follows every path through the function as if the guest had already moved,
// and looks for a place where the program could tell.
#include "lowering/copies/CopyRules.h"
#include "lowering/copies/Move.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {
namespace {

/// What may be true of one of the two objects at a point.
enum Fact : unsigned {
  HasValue = 1,
  /// A write to the other object has destroyed that value.
  Clobbered = 2,
  Escaped = 4,
};
constexpr unsigned FactBits = 3;
constexpr unsigned AllFacts = HasValue | Clobbered | Escaped;

/// What one instruction does to one of the two objects.
struct Touch {
  /// Before a callee starts, by name, and through an escaped pointer.
  Effect Early = Effect::None, Named = Effect::None, Unnamed = Effect::None;
  bool Replaces = false;

  Effect late() const { return Named | Unnamed; }
};

struct Side {
  const Object &Of;
  ByteRange Bytes;
  unsigned Facts = 0;
  /// The escape to blame for what unknown code might do to it.
  Position EscapeAt = Of.FirstEscape;
  /// Whether it was unknown code that last clobbered the other side.
  bool ClobberedUnnamed = false;
};

class Simulation {
public:
  Simulation(Memory &Mem, const Move &Proposal)
      : Mem(Mem), Paths(Mem.flow()), Rules(Mem.rules()), Proposal(Proposal),
        Guest{Proposal.Guest, {0, int64_t(Proposal.Size)}},
        Host{Proposal.host(), Proposal.hostBytes()}, Search(Paths) {}

  /// Starts at the guest's accesses and assumes the worst of the host's past,
  /// so that the cost does not depend on how much the host is used elsewhere.
  void startNearGuest();
  /// Starts at every access to either, and assumes nothing.
  void startEverywhere();
  std::optional<Obstacle> run();

private:
  Touch touch(Side &S, Position At) const;
  std::optional<Obstacle> step(Position At);
  std::optional<Obstacle> checkRead(const Side &S, const Touch &Done,
                                    const Side &Other, Position At) const;
  bool hasFuture(const Side &S, Position At) const;
  bool matters(Position At) const;
  Obstacle escapeOf(const Side &S) const {
    return {Obstacle::Escapes, S.Of.Base, &Paths.at(S.EscapeAt)};
  }

  Memory &Mem;
  Flow &Paths;
  const CopyRules &Rules;
  const Move &Proposal;
  Side Guest, Host;
  PathSearch Search;
  /// Whether the host's facts are learnt on the way to the guest's accesses.
  bool TracksHost = false;
};

} // namespace

void Simulation::startNearGuest() {
  for (const auto &[At, Use] : reverse(Guest.Of.Accesses)) {
    bool MayHaveEscaped = Host.Of.FirstEscape <= Paths.latestBefore(At);
    Search.start(At, (MayHaveEscaped ? HasValue | Escaped : unsigned(HasValue))
                         << FactBits);
  }
}

void Simulation::startEverywhere() {
  TracksHost = true;
  for (const Side *S : {&Guest, &Host})
    for (const auto &[At, Use] : reverse(S->Of.Accesses))
      Search.start(At);
  if (Host.Of.Is == Object::Kind::Parameter)
    Search.start(0, HasValue << FactBits);
}

/// Also brings the facts of \p S up to date with a marker or an escape.
Touch Simulation::touch(Side &S, Position At) const {
  if (auto Marker = S.Of.Markers.find(At); Marker != S.Of.Markers.end())
    S.Facts &= Marker->second->getIntrinsicID() == Intrinsic::lifetime_start
                   ? unsigned(Escaped)
                   : 0;
  Touch Done;
  for (const auto &[_, Use] : S.Of.accessesAt(At)) {
    if (Rules.exposes(Use)) {
      S.Facts |= Escaped;
      S.EscapeAt = At;
    }
    if (!Use.Bytes.overlaps(S.Bytes))
      continue;
    (hasAny(Use.Effects, Effect::Early) ? Done.Early : Done.Named) |=
        Use.Effects;
    Done.Replaces |= Rules.replaces(Use, S.Bytes);
  }
  if (S.Facts & Escaped)
    Done.Unnamed = Mem.unknownEffects(At);
  return Done;
}

std::optional<Obstacle> Simulation::checkRead(const Side &S, const Touch &Done,
                                              const Side &Other,
                                              Position At) const {
  if (!(S.Facts & Clobbered) || !hasAny(Done.Early | Done.late(), Effect::Read))
    return std::nullopt;
  if (!hasAny(Done.Early | Done.Named, Effect::Read))
    return escapeOf(S);
  if (Other.ClobberedUnnamed)
    return escapeOf(Other);
  return Obstacle{Obstacle::StillNeeded, S.Of.Base, &Paths.at(At)};
}

std::optional<Obstacle> Simulation::step(Position At) {
  Touch OnGuest = touch(Guest, At), OnHost = touch(Host, At);
  bool Idle = becomesIdle(Mem, Proposal, At);
  if (!Idle && Rules.collide(OnGuest.late(), OnHost.late())) {
    if (OnHost.Named == Effect::None)
      return escapeOf(Host);
    if (OnGuest.Named == Effect::None)
      return escapeOf(Guest);
    if (Proposal.Producer)
      return Obstacle{Obstacle::SeenByCallee, Host.Of.Base, &Paths.at(At)};
    return Obstacle{Obstacle::UsedTogether, nullptr, &Paths.at(At)};
  }
  if (Rules.addressesClash(Guest.Facts & Escaped, Host.Facts & Escaped))
    return escapeOf(Guest.EscapeAt < Host.EscapeAt ? Guest : Host);
  if (auto Why = checkRead(Guest, OnGuest, Host, At))
    return Why;
  if (auto Why = checkRead(Host, OnHost, Guest, At))
    return Why;

  // The copy defines its destination even at a variable index, or where it
  // leaves out padding.
  if (At == Proposal.CopyAt && Proposal.CopiesAll)
    (hasAny(OnHost.Named, Effect::Write) ? OnHost : OnGuest).Replaces = true;
  auto Write = [&](Side &S, const Touch &Done, Side &Other, unsigned OtherWas) {
    if (Done.Replaces)
      S.Facts &= ~Clobbered;
    if (hasAny(Done.late(), Effect::Write))
      S.Facts |= HasValue;
    if (!Idle && (OtherWas & HasValue) && Rules.clobbers(Done.late())) {
      Other.Facts |= Clobbered;
      S.ClobberedUnnamed = !hasAny(Done.Named, Effect::Write);
    }
  };
  unsigned GuestWas = Guest.Facts;
  Write(Guest, OnGuest, Host, Host.Facts);
  Write(Host, OnHost, Guest, GuestWas);
  return std::nullopt;
}

/// Whether the value that \p S has after \p At can still be used.
bool Simulation::hasFuture(const Side &S, Position At) const {
  if (&S == &Guest && Proposal.IsTemporary)
    return Paths.isStraight(S.Of.FirstUse, At) && At < Proposal.CopyAt;
  return (S.Facts & Escaped) || Paths.earliestAfter(At) <= S.Of.LastUse;
}

/// Whether the facts after \p At can lead to an obstacle that no other start of
/// the search would find.
bool Simulation::matters(Position At) const {
  if ((Guest.Facts | Host.Facts) & Clobbered)
    return true;
  if (Guest.Facts)
    return hasFuture(Host, At);
  return TracksHost && Host.Facts &&
         Paths.earliestAfter(At) <= Guest.Of.LastUse;
}

std::optional<Obstacle> Simulation::run() {
  while (auto Here = Search.next()) {
    Position At = Here->At;
    Guest.Facts = Here->Flags & AllFacts;
    Host.Facts = Here->Flags >> FactBits;
    if (auto Why = step(At))
      return Why;

    for (Side *S : {&Guest, &Host})
      if (!hasFuture(*S, At))
        S->Facts = 0;
    if (!matters(At))
      continue;
    Here->Flags = Guest.Facts | Host.Facts << FactBits;
    Position Next = std::min(Guest.Of.nextEvent(At), Host.Of.nextEvent(At));
    if ((Guest.Facts | Host.Facts) & Escaped)
      Next = std::min(Next, Mem.nextUnknown(At));
    Search.advance(*Here, Next);
  }
  if (Search.gaveUp())
    return Obstacle{Obstacle::TooLarge};
  return std::nullopt;
}

std::optional<Obstacle> checkInterference(Memory &Mem, const Move &Proposal) {
  size_t GuestAccesses = Proposal.Guest.Accesses.size();
  if (!Mem.flow().spend(GuestAccesses))
    return Obstacle{Obstacle::TooLarge};
  Simulation Quick(Mem, Proposal);
  Quick.startNearGuest();
  std::optional<Obstacle> Suspected = Quick.run();
  if (!Suspected ||
      !Mem.flow().spend(GuestAccesses + Proposal.host().Accesses.size()))
    return Suspected;

  Simulation Exact(Mem, Proposal);
  Exact.startEverywhere();
  std::optional<Obstacle> Found = Exact.run();
  return Found && Found->Is == Obstacle::TooLarge ? Suspected : Found;
}

} // namespace abismith
