#include "lowering/CInterface.h"

#include "lowering/Lowering.h"

#include "llvm-c/Core.h"
#include "llvm/IR/Module.h"

using namespace llvm;

LLVMBool abismith_lower_module(LLVMModuleRef Module, char **OutMessage) {
  Error E = abismith::lowerModule(*unwrap(Module)).takeError();
  if (!E)
    return 0;
  std::string Message = toString(std::move(E));
  if (OutMessage)
    *OutMessage = LLVMCreateMessage(Message.c_str());
  return 1;
}
