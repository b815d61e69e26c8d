// A random place in a module, and random types and values to use there.
#pragma once

#include "fuzz/generate/Random.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace abismith {

/// As an IRBuilder, it inserts before some instruction of some definition. A
/// module that has no definition is given one.
class Editor : public llvm::IRBuilder<> {
public:
  Editor(llvm::Module &M, Random &R);

  llvm::Function &function() const { return *GetInsertBlock()->getParent(); }

  /// Some instruction of kind T in that function, or null.
  template <typename... T> llvm::Instruction *anyInstruction() {
    llvm::SmallVector<llvm::Instruction *> Found;
    for (llvm::BasicBlock &Block : function())
      for (llvm::Instruction &I : Block)
        if (llvm::isa<T...>(I))
          Found.push_back(&I);
    return Found.empty() ? nullptr : R.oneOf(Found);
  }

  /// These favour the types that the module has, so that values can meet.
  llvm::Type *anyType(unsigned Depth = 0);
  llvm::Type *anyAggregate(unsigned Depth = 0);
  llvm::Type *anyScalar();

  /// A new declaration.
  llvm::Function *declareFunction();
  /// Gives \p F a body as a front end would write it.
  void define(llvm::Function &F);

  /// A value that is there already, a new load, or a constant.
  llvm::Value *valueOf(llvm::Type *T);
  /// An address: one that is there, a local, a global, or a member of one.
  llvm::Value *addressFor(llvm::Type *T);
  /// Stores \p V, or makes it an operand of a later instruction.
  void use(llvm::Value *V);

  llvm::Module &M;
  Random &R;

private:
  /// One of the values of type \p T that dominate the place, or null.
  llvm::Value *existing(llvm::Type *T);
  llvm::Constant *constantOf(llvm::Type *T);
  llvm::AllocaInst *addLocal(llvm::Type *T);

  llvm::SmallVector<llvm::Type *> Aggregates;
};

} // namespace abismith
