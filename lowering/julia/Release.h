// The releases of Julia whose signatures are known, and how they differ.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace abismith::julia {

struct Release {
  llvm::StringLiteral Name;
  /// Specialised functions are `swiftcc` and take `pgcstack`.
  bool PassesGCStack;
  /// An argument with both GC pointers and data is followed by its roots.
  bool PassesRoots;
  /// Having at most three arguments is a reason to specialise, and returning
  /// `Bool`, whose boxes are preallocated, is not.
  bool SpecialisesShortLists;
  /// `Union{}` is returned as `void`, not as a box.
  bool BottomIsVoid;
  /// `Ptr` is `ptr`, not `i64`.
  bool HasPointerType;
  /// The static parameters of a jlcall come as a tracked pointer.
  bool TracksStaticParameters;
  /// A tuple of `VecElement`s of over 8 bytes is a vector too.
  bool HasWideLanes;
  /// A type refers to itself also by being the parameter of an abstract type,
  /// or of an array, in one of its fields.
  bool AbstractParametersRecurse;
  bool ArrayParametersRecurse;
};

/// The release of a version such as "1.12" or "1.12.5". Any but 1.6, 1.10 and
/// 1.12 is an error that names it.
llvm::Expected<const Release &> findRelease(llvm::StringRef Version);

} // namespace abismith::julia
