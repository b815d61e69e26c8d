/* Lowers one declaration, for the target that its argument names. */
#include "lowering/CInterface.h"

#include "llvm-c/Core.h"

#include <stdio.h>

int main(int Count, char **Words) {
  LLVMContextRef Context = LLVMContextCreate();
  LLVMModuleRef Module = LLVMModuleCreateWithNameInContext("m", Context);
  LLVMSetTarget(Module, Words[Count - 1]);
  LLVMTypeRef Pair = LLVMArrayType2(LLVMFloatTypeInContext(Context), 2);
  LLVMAddFunction(Module, "f", LLVMFunctionType(Pair, &Pair, 1, 0));

  char *Message = NULL;
  LLVMBool Failed = abismith_lower_module(Module, &Message);
  if (!Failed)
    Message = LLVMPrintModuleToString(Module);
  puts(Message);
  LLVMDisposeMessage(Message);
  LLVMContextDispose(Context);
  return Failed;
}
