// The objects that a function names, and everything it does to them.
#pragma once

#include "lowering/copies/Access.h"
#include "lowering/copies/analysis/Flow.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Alignment.h"

#include <deque>
#include <map>

namespace llvm {
class CallBase;
class DataLayout;
class GEPOperator;
class LifetimeIntrinsic;
class MemTransferInst;
class Type;
} // namespace llvm

namespace abismith {

class Callees;
struct Object;

/// Where a pointer points.
struct Address {
  Object *In;
  /// Empty when the address has a variable index.
  std::optional<int64_t> Offset;
  /// The innermost struct member that was selected on the way.
  ByteRange Member;
  /// The type that the IR puts there, or null.
  llvm::Type *Pointee = nullptr;

  /// The \p Size bytes from here on, or all bytes if the offset is unknown.
  ByteRange bytes(uint64_t Size) const;
  /// This address, after the object that it is in has moved to \p Home.
  Address movedTo(const Address &Home) const;
};

struct Object {
  enum class Kind {
    /// A static alloca.
    Local,
    /// The function's copy of a `byval` argument.
    Parameter,
    /// The function's own return slot.
    Result,
    /// A local that is only loaded and stored by name.
    Variable,
    Global,
    /// What any other argument points to.
    Argument,
    /// Anything that has escaped, in this function or before it.
    Unknown
  };

  Kind Is;
  llvm::Value *Base;
  llvm::Type *Allocated = nullptr;
  uint64_t Size = 0;
  llvm::Align Alignment;
  /// The union of all that is done to it.
  Effect Effects = Effect::None;

  /// Only an owned object has its accesses listed.
  std::multimap<Position, Access> Accesses;
  std::map<Position, llvm::LifetimeIntrinsic *> Markers;
  Position FirstEscape = Nowhere;
  /// Every access, and every other use of Base but a marker, lies in between.
  Position FirstUse = Nowhere, LastUse = 0;
  /// Whether the optimiser could not split it into scalars, even by inlining.
  bool NeedsMemory = false;
  /// Whether it has a copy to or from memory that is not a local or the result.
  bool HasOutsideCopy = false;
  /// How many copies that are not idle read it.
  unsigned CopiesOut = 0;
  /// Whether a move has put uses of it where no position accounts for them.
  bool HasUnnumberedUses = false;
  /// Where it went, once it has moved into another object.
  std::optional<Address> Home;

  /// Whether only this function can reach it until its address escapes.
  bool isOwned() const { return Is <= Kind::Result; }
  void noteUse(Position At);
  /// The accesses made by the instruction at \p At.
  auto accessesAt(Position At) const {
    return llvm::make_range(Accesses.equal_range(At));
  }
  /// The position of the first access or marker after \p At.
  Position nextEvent(Position At) const {
    return std::min(nextIn(Accesses, At), nextIn(Markers, At));
  }
};

/// One pass over a function. It sees through the spills of unoptimised code: a
/// pointer variable that is stored once stands for the pointer in it.
class Memory {
public:
  Memory(llvm::Function &F, const CopyRules &Rules, Callees &Known);

  Flow &flow() { return Paths; }
  const CopyRules &rules() const { return Rules; }
  const std::deque<Object> &objects() const { return Objects; }
  llvm::ArrayRef<Position> copies() const { return Copies; }
  /// Whether control moves other than along edges: setjmp, or a coroutine.
  bool hasHiddenEdges() const { return HasHiddenEdges; }
  /// Whether metadata promises that two accesses do not alias.
  bool hasAliasScopes() const { return HasAliasScopes; }

  Address addressOf(llvm::Value *Pointer);

  /// Calls \p Visit for each operand of \p Call and each global that it may
  /// touch. Returns what it may do to memory that it does not name.
  using Visitor = llvm::function_ref<void(Object &, const Access &)>;
  Effect describeCall(llvm::CallBase &Call, Visitor Visit);

  /// What the instruction at \p At may do to any object that has escaped. One
  /// that may not return counts as reading them.
  Effect unknownEffects(Position At) const { return Unknown[At].Effects; }
  /// The first position after \p At that has such effects.
  Position nextUnknown(Position At) const { return Unknown[At].Next; }
  bool hasUnknownEffects() const {
    return unknownEffects(0) != Effect::None || nextUnknown(0) != Nowhere;
  }

  /// Records that the copy at \p At, between these two, no longer does
  /// anything.
  void markIdle(Position At, Object &Guest, Object &Host);
  const llvm::SmallSetVector<llvm::Instruction *, 8> &idle() const {
    return Idle;
  }
  /// Makes the lifetime markers of \p Marked idle, as markers of nothing.
  void dropMarkers(Object &Marked);
  llvm::ArrayRef<llvm::Instruction *> droppedMarkers() const {
    return DroppedMarkers;
  }
  /// Records that \p Guest now lives at \p Home, which \p Pointer holds.
  void move(Object &Guest, const Address &Home, llvm::Value *Pointer);

private:
  Object &createObject(llvm::Value &Base);
  Address offsetBy(Address Base, const llvm::GEPOperator &Step) const;
  Access makeAccess(llvm::Instruction &By, const Address &To, Effect Effects,
                    std::optional<uint64_t> Size) const;
  void scan(Position At);
  void scanCopy(llvm::MemTransferInst &Copy, Position At);
  bool scanSpill(llvm::Instruction &I);
  void record(Position At, Object &Touched, const Access &Use);
  void recordUnknown(Position At, Effect Effects);

  const CopyRules &Rules;
  Callees &Known;
  const llvm::DataLayout &Layout;
  Flow Paths;
  std::deque<Object> Objects;
  Object *Result = nullptr;
  llvm::SmallDenseMap<const llvm::Value *, Address, 32> Addresses;
  /// The pointer that each variable holds, or null where it is not followed.
  llvm::SmallDenseMap<const llvm::Value *, llvm::Value *, 8> Spills;
  struct UnknownEffects {
    Effect Effects = Effect::None;
    Position Next = Nowhere;
  };
  std::vector<UnknownEffects> Unknown;
  llvm::SmallVector<Position, 8> Copies, Phis;
  llvm::SmallSetVector<llvm::Instruction *, 8> Idle;
  llvm::SmallVector<llvm::Instruction *, 8> DroppedMarkers;
  bool HasHiddenEdges;
  bool HasAliasScopes = false;
};

} // namespace abismith
