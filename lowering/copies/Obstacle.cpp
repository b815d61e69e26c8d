#include "lowering/copies/Obstacle.h"

#include "lowering/copies/CopyElimination.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {

bool wantsRemarks(const Function &F) {
  return OptimizationRemarkEmitter::allowExtraAnalysis(F, RemarkPass);
}

/// The source name of \p Subject if there is one, or its role in \p Copy.
static std::string describe(Value *Subject, const MemTransferInst &Copy) {
  if (!Subject)
    return "the destination";
  if (Subject->isUsedByMetadata())
    for (DbgVariableRecord *Declared : findDVRDeclares(Subject))
      return Declared->getVariable()->getName().str();
  if (auto *Arg = dyn_cast<Argument>(Subject); Arg && Arg->hasStructRetAttr())
    return "the result";
  if (Subject->hasName())
    return Subject->getName().str();
  return Subject == Copy.getRawSource()->stripInBoundsOffsets()
             ? "the source"
             : "the destination";
}

static std::string explain(const Obstacle &Why, const MemTransferInst &Copy) {
  std::string Name = describe(Why.Subject, Copy);
  std::string Where;
  if (Why.At && Why.At->getDebugLoc())
    Where = " at line " + std::to_string(Why.At->getDebugLoc().getLine());
  switch (Why.Is) {
  case Obstacle::Volatile:
    return "the copy is volatile";
  case Obstacle::VariableLength:
    return "its length is not a constant";
  case Obstacle::Constant:
    return "it gives a variable its constant first value";
  case Obstacle::NoLocal:
    return "neither side is a whole local that can move into the other";
  case Obstacle::Misaligned:
    return Name + " is not aligned enough";
  case Obstacle::TailPadding:
    return "the tail padding of " + Name + " may hold another object";
  case Obstacle::Reinterpreted:
    return "it may reinterpret the bytes as another type";
  case Obstacle::HiddenEdges:
    return "the function calls setjmp or is a coroutine";
  case Obstacle::AliasScopes:
    return "the function has alias scopes";
  case Obstacle::Anchored:
    return "an intrinsic or a tail call relies on where " + Name + " is";
  case Obstacle::Escapes:
    return Name + " escapes" + Where;
  case Obstacle::SeenByCallee:
    return "the callee is handed " + Name + Where;
  case Obstacle::SharedDestination:
    return Name + " is not local, and the call" + Where +
           " may see it or not return";
  case Obstacle::UsedTogether:
    return "the source and the destination are both used" + Where;
  case Obstacle::StillNeeded:
    return "the value of " + Name + " is still needed" + Where;
  case Obstacle::AddressTooLate:
    return "the address of " + Name + " is not known in time";
  case Obstacle::BetterAsScalars:
    return "the optimiser does better by splitting " + Name + " into scalars";
  case Obstacle::TooLarge:
    return "the function is too large to follow both objects through it";
  }
  llvm_unreachable("every kind is explained");
}

static uint64_t lengthOf(const MemTransferInst &Copy) {
  auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
  return Length ? Length->getLimitedValue() : 0;
}

static void remarkKept(const Instruction &Copy, uint64_t Bytes,
                       StringRef Reason) {
  OptimizationRemarkMissed Remark(RemarkPass, "CopyKept", &Copy);
  Remark << "kept a copy";
  if (Bytes)
    Remark << " of " << ore::NV("Bytes", Bytes) << " bytes";
  Remark << ": " << ore::NV("Reason", Reason);
  Copy.getContext().diagnose(Remark);
}

void remarkRemoved(const MemTransferInst &Copy) {
  if (!wantsRemarks(*Copy.getFunction()))
    return;
  OptimizationRemark Remark(RemarkPass, "CopyRemoved", &Copy);
  Remark << "removed a copy of " << ore::NV("Bytes", lengthOf(Copy))
         << " bytes: "
         << ore::NV("Reason", "its source and destination share storage");
  Copy.getContext().diagnose(Remark);
}

void remarkKept(const MemTransferInst &Copy, const Obstacle &Why) {
  if (wantsRemarks(*Copy.getFunction()))
    remarkKept(Copy, lengthOf(Copy), explain(Why, Copy));
}

void remarkPassedByValue(const Function &F) {
  if (!wantsRemarks(F))
    return;
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I))
      for (unsigned No = 0; No < Call->arg_size(); ++No)
        if (Type *Passed = Call->getParamByValType(No))
          remarkKept(I, F.getDataLayout().getTypeAllocSize(Passed),
                     "the ABI passes this argument as a copy on the stack");
}

} // namespace abismith
