// Keeps aggregate SSA values in memory, and lowers the instructions on them.
#pragma once

#include "lowering/rewrite/Aggregates.h"
#include "lowering/rewrite/Memory.h"

#include "llvm/ADT/SetVector.h"

namespace abismith {

/// The private globals that hold a module's aggregate constants.
using ConstantPool = llvm::DenseMap<llvm::Constant *, llvm::GlobalVariable *>;

/// Replaced instructions stay in the function until finish(), so that the use
/// lists of the value form remain to be asked.
class Homes {
public:
  Homes(MemoryBuilder &Builder, const Aggregates &Values, ConstantPool &Pool)
      : Builder(Builder), Values(Values), Pool(Pool) {}

  /// The home of aggregate \p V. For a first-class value, one is filled at the
  /// builder's position.
  Home get(llvm::Value *V);
  /// The same, for a use that would move the value.
  Home getMovable(llvm::Value *V);
  void set(llvm::Value *V, const Home &Where) { Known[V] = Where; }

  /// The memory that an aggregate load or store touches.
  Home getAccessed(llvm::Instruction &Access);

  /// Stores aggregate \p V, as a copy or by filling.
  llvm::CallInst *assign(const Home &To, llvm::Value *V,
                         bool IsVolatile = false);

  /// Lowers \p I, which is not a boundary. Definitions must come before uses.
  void lower(llvm::Instruction &I);

  /// Makes \p U first-class again, if its value is in memory.
  void reload(llvm::Use &U);

  void retire(llvm::Instruction &I) { Retired.insert(&I); }
  bool isRetired(llvm::Instruction &I) const { return Retired.contains(&I); }

  /// Records why the function cannot be lowered. The first reason is kept.
  void fail(const llvm::Twine &Why);

  /// Completes the phis and erases what is retired.
  llvm::Error finish();

private:
  struct PendingPhi {
    llvm::PHINode *Original;
    llvm::PHINode *Source;
    llvm::CallInst *Copy;
  };

  Home getConstant(llvm::Constant &C);
  Home snapshot(llvm::Type *T, const Home &From, bool IsVolatile = false);
  void setAlias(llvm::Instruction &I, Home Where);

  void lowerLoad(llvm::LoadInst &Load);
  void lowerStore(llvm::StoreInst &Store);
  void lowerExtract(llvm::ExtractValueInst &Extract);
  void lowerInsert(llvm::InsertValueInst &Insert);
  void lowerSelect(llvm::SelectInst &Select);
  void lowerPhis(llvm::BasicBlock &Block);
  void completePhi(const PendingPhi &Phi);

  MemoryBuilder &Builder;
  const Aggregates &Values;
  ConstantPool &Pool;
  llvm::DenseMap<llvm::Value *, Home> Known;
  llvm::SmallVector<PendingPhi, 0> Phis;
  llvm::SmallSetVector<llvm::Instruction *, 16> Retired;
  std::string Failure;
};

} // namespace abismith
