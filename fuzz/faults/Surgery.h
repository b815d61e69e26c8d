// The searches and edits of IR that several faults share.
#pragma once

#include "lowering/abi/Type.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace abismith {

/// Every instruction of kind T, as a list that edits do not disturb.
template <typename T> std::vector<T *> findAll(llvm::Module &M) {
  std::vector<T *> Found;
  for (llvm::Function &F : M)
    for (llvm::Instruction &I : instructions(F))
      if (auto *Match = llvm::dyn_cast<T>(&I))
        Found.push_back(Match);
  return Found;
}

/// A new local in the entry block of \p F.
llvm::AllocaInst *addLocal(llvm::Function &F, llvm::Type *T, llvm::Align A);

/// Makes \p Host stand for \p Local, and live as long as the function.
void mergeLocal(llvm::AllocaInst &Local, llvm::AllocaInst &Host);

/// Points \p Address past the locals that hold nothing but a copy, at the
/// object that they were copied from.
void skipCopies(llvm::Use &Address);

bool hasMustTailCall(const llvm::Function &F);

/// \name Value form
/// @{

using CallVisitor =
    llvm::function_ref<void(llvm::CallBase &, const Signature &)>;
using LoadVisitor = llvm::function_ref<void(llvm::LoadInst &, const AbiType &)>;

/// Visits the calls that are yet to be lowered, `musttail` ones aside.
void forEachCall(llvm::Module &M, CallVisitor Visit);

/// Visits the loads that give those calls an aggregate argument.
void forEachLoadedArgument(llvm::Module &M, LoadVisitor Visit);

/// Makes \p Load read a new local, into which \p Bytes bytes were just copied
/// from the old address.
llvm::AllocaInst *loadFromCopy(llvm::LoadInst &Load, uint64_t Bytes);

/// Keeps the lowering away from each call that \p IsMissed and that passes or
/// returns an aggregate.
void missCalls(llvm::Module &M,
               llvm::function_ref<bool(llvm::CallBase &)> IsMissed);

/// The local that a function returns, and the copies of other locals into it.
struct ReturnedLocals {
  llvm::AllocaInst *Slot = nullptr;
  llvm::SmallVector<llvm::MemCpyInst *, 2> Copies;
  /// The sources of those copies, each once.
  llvm::SmallVector<llvm::AllocaInst *, 2> Locals;

  explicit ReturnedLocals(llvm::Function &F);
};

/// @}
/// \name Lowered IR
/// @{

/// The hidden pointer of \p F, if it is a definition that has one.
llvm::Argument *hiddenPointer(llvm::Function &F);

/// The local that \p Call is given as its hidden pointer, if any.
llvm::AllocaInst *resultSlot(llvm::CallBase &Call);

/// Makes \p Call build its result in \p Slot, and copy it to the old place.
void returnThrough(llvm::CallInst &Call, llvm::AllocaInst &Slot);

/// @}

} // namespace abismith
