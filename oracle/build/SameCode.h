// Whether two modules have the same code for a function.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Function.h"

namespace abismith {

/// Compares optimised definitions from two modules of one context. Two are the
/// same if they differ only in what says nothing to a code generator: the names
/// of values, `noundef`, the lowering's marks, and how a constant offset is
/// spelt. Globals are the same if they have one name and are declared alike.
class CodeComparator {
public:
  explicit CodeComparator(const llvm::Module &First);

  /// Only \p B may have been lowered by us. In doubt, it says no.
  bool same(const llvm::Function &A, const llvm::Function &B);

private:
  bool same(const llvm::Instruction &A, const llvm::Instruction &B);
  bool same(const llvm::Value &A, const llvm::Value &B);
  bool same(const llvm::Metadata *A, const llvm::Metadata *B);
  bool sameOperation(const llvm::Instruction &A, const llvm::Instruction &B);
  bool sameOperands(const llvm::User &A, const llvm::User &B);
  template <typename T> bool sameAttachments(const T &A, const T &B);
  bool declaredAlike(const llvm::GlobalValue &A, const llvm::GlobalValue &B);
  llvm::AttributeList essenceOf(llvm::AttributeList All);

  llvm::LLVMContext &Context;
  const llvm::DataLayout &Layout;
  unsigned PinnedKind;
  llvm::DenseMap<llvm::AttributeList, llvm::AttributeList> Essences;
  /// What stands in the second function for each part of the first.
  llvm::DenseMap<const llvm::Value *, const llvm::Value *> Twins;
  llvm::DenseMap<const llvm::MDNode *, const llvm::MDNode *> Forth, Back;
};

} // namespace abismith
