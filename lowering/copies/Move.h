// A proposal to remove a copy by moving one side into the other.
#pragma once

#include "lowering/copies/Obstacle.h"
#include "lowering/copies/analysis/Memory.h"

#include <variant>

namespace abismith {

struct Move {
  llvm::MemTransferInst &Copy;
  Position CopyAt;
  /// A whole local, and where it would go.
  Object &Guest;
  Address Home;
  /// How many bytes it would take up there.
  uint64_t Size;
  /// Whether the guest is the source, and all of its life is one straight run
  /// that ends with the copy.
  bool IsTemporary = false;
  /// Whether the guest is the destination, its life is one straight run that
  /// starts with the copy, and the source has a variable index.
  bool IsSnapshot = false;
  /// The call whose return slot a temporary is, and nothing else.
  llvm::CallBase *Producer = nullptr;
  /// Whether the copy leaves nothing in those bytes that could be needed.
  bool CopiesAll = false;
  /// The alignment that the host would have.
  llvm::Align HostAlignment;

  Object &host() const { return *Home.In; }
  ByteRange hostBytes() const { return Home.bytes(Size); }
};

/// The call that fills \p Slot, if the copy at \p CopyAt is its only other use.
llvm::CallBase *producerOf(const Object &Slot, Position CopyAt);

/// Proposes to move one side of the copy at \p At, of constant length, into the
/// other. Fails if that side is not a whole local, or does not fit.
std::variant<Move, Obstacle> proposeMove(Memory &Mem, Position At,
                                         bool GuestIsSource);

/// Whether the instruction at \p At would copy bytes onto themselves after the
/// move. The proposal's own copy is one such.
bool becomesIdle(Memory &Mem, const Move &Proposal, Position At);

/// Checks that a call can build its result at the home of its return slot,
/// which the copy initialises or which is not the function's own.
std::optional<Obstacle> checkInitialisation(Memory &Mem, const Move &Proposal);
std::optional<Obstacle> checkSharedDestination(Memory &Mem,
                                               const Move &Proposal);

/// Checks that the guest and an owned host are never needed at the same time.
std::optional<Obstacle> checkInterference(Memory &Mem, const Move &Proposal);

/// Carries the move out, unless the home's address cannot be had in time. The
/// copies that become idle are left in the IR, and listed in \p Mem.
std::optional<Obstacle> applyMove(Memory &Mem, const Move &Proposal);

} // namespace abismith
