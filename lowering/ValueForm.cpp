#include "lowering/ValueForm.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace abismith {

void markLowered(Function &F) { F.addFnAttr(LoweredAttribute); }

void markLowered(CallBase &Call) {
  Call.addFnAttr(Attribute::get(Call.getContext(), LoweredAttribute));
}

bool isValueForm(const Function &F) {
  return !F.isIntrinsic() && !F.hasFnAttribute(LoweredAttribute);
}

bool isValueForm(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return !Call.isInlineAsm() && !(Callee && Callee->isIntrinsic()) &&
         !Call.getAttributes().hasFnAttr(LoweredAttribute);
}

void setAccessedBytes(Instruction &LoadOrStore, uint64_t Bytes) {
  LLVMContext &Context = LoadOrStore.getContext();
  Metadata *Count = ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt64Ty(Context), Bytes));
  LoadOrStore.setMetadata(BytesMetadata, MDNode::get(Context, Count));
}

std::optional<uint64_t> getAccessedBytes(const Instruction &LoadOrStore) {
  const MDNode *Node = LoadOrStore.getMetadata(BytesMetadata);
  if (!Node || Node->getNumOperands() != 1)
    return std::nullopt;
  auto *Count = mdconst::dyn_extract_or_null<ConstantInt>(Node->getOperand(0));
  return Count ? Count->getValue().tryZExtValue() : std::nullopt;
}

} // namespace abismith
