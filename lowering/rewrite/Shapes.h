// Finds the shapes of value form in which an object can stay where it is.
#pragma once

#include "lowering/rewrite/Plan.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

namespace abismith {

/// The store that receives a result which must not be moved.
struct Destination {
  llvm::StoreInst *Store = nullptr;
  /// What computes its address only after the call, and may be run earlier.
  llvm::SmallPtrSet<llvm::Value *, 2> Late;
  /// Whether a `lifetime.start` may come between the call and the store.
  bool MayStartLate = true;
};

/// All of it is found before the body changes.
struct Shapes {
  /// The alloca that may become the hidden pointer, and the loads that return
  /// it.
  llvm::AllocaInst *ReturnSlot = nullptr;
  llvm::SmallVector<llvm::LoadInst *, 2> ReturnLoads;
  /// For an indirect parameter, the store whose alloca may become the incoming
  /// pointer.
  llvm::DenseMap<const llvm::Value *, llvm::StoreInst *> ParameterStores;
  /// Calls that may build their result through the function's hidden pointer.
  llvm::SmallPtrSet<const llvm::Value *, 2> Forwarded;
  llvm::DenseMap<const llvm::Value *, Destination> Destinations;
};

Shapes findShapes(const Job &Work);

/// The one user of \p V, if there is one use and it is a \p T.
template <typename T> T *getOnlyUser(llvm::Value &V) {
  return V.hasOneUse() ? llvm::dyn_cast<T>(V.user_back()) : nullptr;
}

} // namespace abismith
