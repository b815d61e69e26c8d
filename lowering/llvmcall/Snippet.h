// A piece of LLVM IR in value form, and how to make a function of it.
// LLVMCall.h is the typed front end; docs/llvmcall.md is the manual.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace abismith {

/// The function of a module that a snippet runs.
struct EntryPoint {
  std::string Name;
};

struct Snippet {
  /// The instructions of a function, whose arguments are `%0`, `%1` and so on.
  explicit Snippet(llvm::StringRef Body) : Body(Body) {}
  /// \p Declarations may also define types, globals and helper functions.
  Snippet(llvm::StringRef Declarations, llvm::StringRef Body)
      : Declarations(Declarations), Body(Body) {}
  Snippet(llvm::StringRef Module, EntryPoint Function)
      : Declarations(Module), EntryName(std::move(Function.Name)) {}
  /// A copy of \p F and of all that it uses. It may be of any context.
  explicit Snippet(const llvm::Function *F);

  std::string Declarations;
  std::string Body;
  /// If set, Declarations is a module, and there is no Body.
  std::optional<std::string> EntryName;
};

/// The type that a snippet is called with.
struct CallType {
  /// Such as `%Pair(double, i8 zeroext)`. It may use the snippet's own names.
  std::string Text;
  /// Definitions of types, which the snippet may use or repeat.
  std::string Definitions;
  /// The width of the vector registers that the caller passes values in.
  unsigned VectorBytes = 16;
};

/// Adds \p Code to \p M as a new external function, in value form. What the
/// snippet declares is merged with what \p M has; what it defines is private to
/// it. An error gives the line and column in the snippet, and leaves \p M
/// untouched.
llvm::Expected<llvm::Function *>
addSnippet(llvm::Module &M, const CallType &Type, const Snippet &Code);

} // namespace abismith
