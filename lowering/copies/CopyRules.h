// The conditions under which a copy may be removed.
#pragma once

#include "lowering/copies/Access.h"

#include "llvm/Support/Alignment.h"

namespace llvm {
class CallBase;
class Function;
class InvokeInst;
class LoadInst;
class MemTransferInst;
class Type;
} // namespace llvm

namespace abismith {

/// Each method is one condition, and its default is the sound answer. Removing
/// a copy makes its source and destination share storage: the *guest*, a whole
/// local, moves to an address in the *host*.
class CopyRules {
public:
  virtual ~CopyRules() = default;

  /// \name The copy itself
  /// @{

  /// Whether the accesses that \p Copy makes are free to disappear.
  virtual bool mayDrop(const llvm::MemTransferInst &Copy) const;

  /// Whether the destination of \p Copy has no old value to preserve.
  virtual bool beginsLife(const llvm::MemTransferInst &Copy) const;

  /// Whether an address aligned to \p Known will do where \p Needed is assumed.
  virtual bool isAligned(llvm::Align Known, llvm::Align Needed) const;

  /// How many bytes of the host a guest may write, of which \p Copied are
  /// copied. The rest is tail padding, where the host may keep a neighbour.
  virtual uint64_t footprint(uint64_t GuestSize, uint64_t Copied) const;

  /// Whether type-based alias analysis will still order the accesses on both
  /// sides of \p Copy. \p Host is the type at the host's address, or null.
  virtual bool typesAgree(const llvm::MemTransferInst &Copy, llvm::Type *Guest,
                          llvm::Type *Host) const;

  /// @}
  /// \name Control flow
  /// @{

  /// Whether control can come back to \p Call other than along an edge.
  virtual bool returnsAgain(const llvm::CallBase &Call) const;

  /// Whether the handler of \p Invoke can run.
  virtual bool mayUnwind(const llvm::InvokeInst &Invoke) const;

  /// Whether one round of a loop can see what an earlier round did.
  virtual bool loopsRepeat() const;

  /// @}
  /// \name What a callee can see
  /// @{

  /// Whether the body of \p Callee is the one that will run.
  virtual bool knowsBody(const llvm::Function &Callee) const;

  /// Whether unknown code can reach a local after this access to it.
  virtual bool exposes(const Access &Use) const;

  /// Whether code that has a pointer into \p Member can reach the \p Bytes that
  /// are being initialised.
  virtual bool reaches(ByteRange Member, ByteRange Bytes) const;

  /// Whether a call can see a destination that outlives the function, given
  /// what it does to memory that it names and that may be the destination, and
  /// to memory unknown. A call that may not return reads memory unknown.
  virtual bool seesShared(Effect Named, Effect Unknown) const;

  /// @}
  /// \name Sharing storage
  /// @{

  /// Whether one instruction can tell that its two operands overlap.
  virtual bool collide(Effect OnGuest, Effect OnHost) const;

  /// Whether doing this to one of the two destroys the value of the other.
  virtual bool clobbers(Effect Done) const;

  /// Whether nothing is left of the value in \p Bytes after \p Use.
  virtual bool replaces(const Access &Use, ByteRange Bytes) const;

  /// Whether the program could find two live objects at one address.
  virtual bool addressesClash(bool GuestEscaped, bool HostEscaped) const;

  /// Whether \p Load, of a variable in the host's address, may give another
  /// value when it is moved above \p Crossed.
  virtual bool changes(const llvm::Instruction &Crossed,
                       const llvm::LoadInst &Load) const;

  /// Whether a variable index, used earlier than the program uses it, can be
  /// out of bounds. \p MayLeave says that the copy might not be reached.
  virtual bool needsClamp(bool MayLeave) const;

  /// Whether the host's lifetime markers must change, given whether they
  /// already enclose the guest's life.
  virtual bool needsLongerLife(bool HostEnclosesGuest) const;

  /// @}
};

} // namespace abismith
