// The part of Target::place that all targets share.
#pragma once

#include "lowering/abi/Target.h"

namespace abismith {

/// A model of how a back end assigns the parameters of one lowered signature.
/// It is asked about the result first, then about each parameter in order.
class RegisterAssigner {
public:
  using Locations = llvm::SmallVectorImpl<Location>;

  virtual ~RegisterAssigner() = default;

  /// Places the scalars of a direct result. Returns false if they do not fit in
  /// registers, so that the back end adds a hidden pointer of its own.
  virtual bool placeResult(llvm::ArrayRef<Piece> Leaves, Locations &Out) = 0;
  virtual Location placeHiddenPointer() = 0;
  virtual void placeParameter(Piece Parameter, const Passing &How,
                              Locations &Out) = 0;

  /// Places all of \p Sig. A `byval` argument goes to the stack.
  Placement run(const Signature &Sig, const Classification &Classes,
                const llvm::DataLayout &Layout);

protected:
  /// Takes whole eightbytes of the argument area for the given bytes.
  Location takeStack(uint64_t Offset, uint64_t Size, llvm::Align Alignment);

private:
  uint64_t StackSize = 0;
};

/// The error for a calling convention of which \p What is not known.
llvm::Error unknownConvention(llvm::StringRef What, llvm::CallingConv::ID ID);

} // namespace abismith
