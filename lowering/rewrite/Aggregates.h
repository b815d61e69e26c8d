// Decides which aggregate SSA values of a body move to memory.
#pragma once

#include "lowering/rewrite/Plan.h"

#include "llvm/ADT/DenseSet.h"

namespace llvm {
class LoadInst;
class StoreInst;
} // namespace llvm

namespace abismith {

/// A value moves to memory if it crosses a value-form boundary, is loaded or
/// stored, or is joined to such a value by `phi`, `select`, `insertvalue`,
/// `extractvalue` or `freeze`. Results of intrinsics, `landingpad`, `cmpxchg`
/// and lowered calls stay first-class, as do small literal structs without
/// padding that touch no boundary.
class Aggregates {
public:
  explicit Aggregates(const Job &Work);

  bool empty() const { return InMemory.empty(); }
  bool isInMemory(const llvm::Value *V) const { return InMemory.contains(V); }

  /// Whether \p Store has to become a byte copy.
  bool isCopy(const llvm::StoreInst &Store) const;

  /// Whether memory may be written between \p Load and a use that reads it.
  bool isClobbered(const llvm::LoadInst &Load) const;

private:
  void add(llvm::Value *V);
  void addSeeds(llvm::Instruction &I);
  void spread();
  void findClobbers();

  const Job &Work;
  llvm::DenseSet<const llvm::Value *> InMemory;
  llvm::DenseSet<const llvm::Value *> Clobbered;
  llvm::SmallVector<llvm::Value *> Worklist;
};

} // namespace abismith
