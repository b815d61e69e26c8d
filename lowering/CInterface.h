/* The lowering, for front ends that use LLVM's C interface. */
#pragma once

#include "llvm-c/ExternC.h"
#include "llvm-c/Types.h"

LLVM_C_EXTERN_C_BEGIN

/* Rewrites every function and call of Module that is in value form to the C ABI
 * of its target. Returns 0 on success. Otherwise the module is only fit to be
 * disposed of, and *OutMessage, unless OutMessage is null, is a message to be
 * freed with LLVMDisposeMessage. */
LLVMBool abismith_lower_module(LLVMModuleRef Module, char **OutMessage);

LLVM_C_EXTERN_C_END
