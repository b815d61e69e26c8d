// What each signature of a module becomes, worked out once.
#pragma once

#include "lowering/ValueForm.h"
#include "lowering/abi/Target.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstrTypes.h"

#include <unordered_map>

namespace abismith {

/// Whether lowering keeps the SSA value and at most adds attributes.
bool isUnchanged(ValueType Value, const Passing &How);

struct Plan {
  Signature Sig;
  Classification Classes;
  LoweredSignature Lowered;

  bool keepsResult() const { return isUnchanged(Sig.Result, Classes.Result); }
  bool keepsArgument(unsigned I) const {
    return isUnchanged(Sig.Arguments[I], Classes.Arguments[I]);
  }
  bool keepsEverything() const;
  /// Whether the hidden pointer or any argument points at the caller's memory.
  bool passesMemory() const;
};

/// One function's share of the lowering.
struct Job {
  llvm::Function *F = nullptr;
  /// Null if only the calls are in value form.
  const Plan *Own = nullptr;
  /// What `F` replaced, kept for its arguments; null if the type is the same.
  llvm::Function *Original = nullptr;
  llvm::MapVector<llvm::CallBase *, const Plan *> Calls;

  /// The plan of \p V, if it is a call in value form.
  const Plan *getPlan(llvm::Value *V) const;
};

class Planner {
public:
  Planner(const llvm::Module &M, const Target &Classifier);

  /// Reads and classifies the signatures of \p F and of its calls.
  llvm::Expected<Job> plan(llvm::Function &F);

  /// The attributes that replace \p Old: the ABI's, the mark of being lowered,
  /// and those of \p Old that still hold.
  llvm::AttributeList getAttributes(const Plan &P, llvm::AttributeList Old,
                                    bool IsDefinition);

private:
  struct SignatureHash {
    size_t operator()(const Signature &Sig) const;
  };

  llvm::Expected<const Plan *> getPlan(llvm::Expected<Signature> Sig);

  const llvm::DataLayout &Layout;
  const Target &Classifier;
  TypeContext Types;
  SignatureReader Reader;
  std::unordered_map<Signature, Plan, SignatureHash> Plans;
  /// For calls and declarations, then for definitions.
  llvm::DenseMap<std::pair<const Plan *, llvm::AttributeList>,
                 llvm::AttributeList>
      Attributes[2];
};

} // namespace abismith
