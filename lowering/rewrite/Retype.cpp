#include "lowering/rewrite/Retype.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace abismith {

Function &retype(Function &Old, FunctionType *Type) {
  Function &New =
      *Function::Create(Type, Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), &New);
  New.copyAttributesFrom(&Old);
  New.setComdat(Old.getComdat());
  New.copyMetadata(&Old, /*Offset=*/0);
  // It numbers parameters, and is only a hint.
  New.setMetadata(LLVMContext::MD_callback, nullptr);
  New.takeName(&Old);
  New.splice(New.end(), &Old);
  return New;
}

/// Replacing one function at a time would rebuild a table for each entry.
static void redirectTables(ArrayRef<Retyped> Functions) {
  ValueToValueMapTy Replacements;
  for (auto [Old, New] : Functions)
    if (Old->hasAddressTaken())
      Replacements[Old] = New;
  if (Replacements.empty())
    return;
  for (GlobalVariable &Global : Functions.front().New->getParent()->globals())
    if (Global.hasInitializer())
      Global.setInitializer(MapValue(Global.getInitializer(), Replacements));
}

void redirectUses(ArrayRef<Retyped> Functions) {
  redirectTables(Functions);
  for (auto [Old, New] : Functions) {
    Old->removeDeadConstantUsers();
    Old->replaceAllUsesWith(New);
  }
}

} // namespace abismith
