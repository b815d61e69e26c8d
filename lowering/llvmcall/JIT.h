// Compiles IR for this machine, in one JIT that the whole process shares. Any
// thread may use it.
#pragma once

#include "lowering/llvmcall/Snippet.h"

#include <memory>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace abismith {

struct ParsedSnippet;

/// A function with the C calling convention. Its code is freed with the last
/// copy of this object.
class MachineCode {
public:
  MachineCode(void *Address, std::shared_ptr<void> Owner)
      : Address(Address), Owner(std::move(Owner)) {}

  template <typename F> F *as() const { return reinterpret_cast<F *>(Address); }

private:
  void *Address;
  std::shared_ptr<void> Owner;
};

/// Parses a snippet for this machine. It is an error if the snippet uses a
/// symbol that this process does not have.
llvm::Expected<ParsedSnippet> parseForHost(const CallType &Type,
                                           const Snippet &Code,
                                           llvm::LLVMContext &Context);

/// Lowers, optimises and compiles the module of \p F, which is left fit only to
/// be destroyed. Its declarations are resolved to the symbols of this process.
llvm::Expected<MachineCode> compileFunction(llvm::Function &F);

/// A vector result is returned as a struct of that vector is, since compilers
/// disagree on a bare one that is wider than the registers.
llvm::Expected<MachineCode> compileSnippet(const CallType &Type,
                                           const Snippet &Code);

} // namespace abismith
