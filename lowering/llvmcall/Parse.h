// Turns a snippet into a module of its own.
#pragma once

#include "lowering/llvmcall/Repeats.h"
#include "lowering/llvmcall/Snippet.h"

#include "llvm/IR/Module.h"

namespace abismith {

/// It refers to the strings that it was parsed from.
struct ParsedSnippet {
  /// Verified. Entry is its only external definition.
  std::unique_ptr<llvm::Module> IR;
  llvm::Function *Entry = nullptr;
  SourceText Text;
  TopLevelNames Names;

  /// An error at the place where \p Global is declared.
  llvm::Error errorAt(const llvm::GlobalValue &Global,
                      const llvm::Twine &Message) const {
    return Text.errorAt(Names.Offsets.lookup(("@" + Global.getName()).str()),
                        Message);
  }
};

/// The new module has the context, triple and data layout of \p Like.
llvm::Expected<ParsedSnippet> parseSnippet(const CallType &Type,
                                           const Snippet &Code,
                                           const llvm::Module &Like);

/// Gives the declaration \p From a body that calls \p To. Their types may
/// differ in the names of structs, and \p From may wrap the result in a struct.
void forward(llvm::Function &From, llvm::Function &To);

} // namespace abismith
