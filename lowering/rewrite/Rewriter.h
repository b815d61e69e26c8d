// Rewrites the boundaries of one body: its parameters, returns and calls.
#pragma once

#include "lowering/Lowering.h"
#include "lowering/rewrite/Homes.h"
#include "lowering/rewrite/Shapes.h"

namespace abismith {

/// What the bodies of one module share.
struct ModuleState {
  Planner &Plans;
  bool ElideCopies;
  LoweringStats Stats;
  ConstantPool Constants = ConstantPool();
};

/// Lowers the body of `Work.F`, whose own type is already the lowered one.
llvm::Error rewriteBody(const Job &Work, ModuleState &State);

class Rewriter {
public:
  Rewriter(const Job &Work, ModuleState &State);
  llvm::Error run();

private:
  /// A coerced value, and the offset at which it overlays its object.
  using Part = std::pair<llvm::Value *, uint64_t>;

  // Rewriter.cpp: what both sides of a call do.

  /// Whether to avoid a copy of a value that is passed as \p How. Counts it, if
  /// it could have been made.
  bool elide(ValueType Value, const Passing &How);
  /// Puts \p V, an aggregate or a scalar to be coerced, in memory.
  Home spill(llvm::Value *V, ValueType Value);
  /// Defines \p V as the contents of \p Where.
  void define(llvm::Value &V, ValueType Value, Home Where);
  /// Defines \p V, which arrives in registers.
  void define(llvm::Value &V, ValueType Value, const Passing &How,
              llvm::ArrayRef<Part> Parts);
  /// The memory behind \p Pointer, which is passed as \p How.
  static Home getPassed(llvm::Value *Pointer, ValueType Value,
                        const Passing &How);
  void dropLifetime(llvm::Value &Object);

  // Definitions.cpp

  void lowerParameters();
  void lowerParameter(llvm::Argument &Old, unsigned FirstNew);
  void replaceSlot(llvm::AllocaInst &Slot, llvm::Argument &Pointer);
  void lowerReturn(llvm::ReturnInst &Return);
  /// Replaces \p Return by one of \p Lowered, which may be null or void.
  void replaceReturn(llvm::Instruction &Return, llvm::Value *Lowered);

  // Calls.cpp

  struct Call;
  void lowerCall(llvm::CallBase &Old, const Plan &P);
  void prepareResult(Call &C);
  llvm::Value *hoist(llvm::Value *Address, const Destination &Where);
  void addArgument(Call &C, unsigned I);
  llvm::Value *passInPlace(llvm::Value *V, ValueType Value);
  llvm::Value *passCopy(Call &C, unsigned I);
  llvm::CallBase *emitCall(Call &C);
  void finishResult(Call &C, llvm::CallBase &New);

  const Job &Work;
  ModuleState &State;
  Aggregates Values;
  Shapes Found;
  MemoryBuilder Builder;
  Homes Memory;
  /// Whether `longjmp` may run the rest of a block again.
  bool MayRepeat;
  /// Whether the result is built in the memory of the hidden pointer.
  bool UsesReturnSlot = false;
  llvm::SmallPtrSet<llvm::Value *, 4> WithoutLifetime;
};

} // namespace abismith
