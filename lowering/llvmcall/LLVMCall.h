// Calls a piece of LLVM IR from C++:
//
//   auto Twice = llvmcall<double(double)>("%2 = fadd double %0, %0\n"
//                                         "ret double %2");
//   if (Twice)
//     (*Twice)(1.5);
//
// docs/llvmcall.md is the manual.
#pragma once

#include "lowering/llvmcall/IRType.h"
#include "lowering/llvmcall/JIT.h"

namespace abismith {

template <typename F> class Compiled;

/// A call costs what one through a function pointer does. Copies share the
/// code, which is freed with the last of them.
template <typename R, typename... Args> class Compiled<R(Args...)> {
public:
  explicit Compiled(MachineCode Code) : Code(std::move(Code)) {}

  R operator()(Args... Values) const {
    if constexpr (IsVector<R>) {
      struct Wrapped {
        R Value;
      };
      return Code.as<Wrapped(Args...)>()(Values...).Value;
    } else {
      return Code.as<R(Args...)>()(Values...);
    }
  }

private:
  MachineCode Code;
};

/// Compiles a snippet, given as `(body)`, `(declarations, body)`,
/// `(module, EntryPoint{name})` or `(llvm::Function *)`.
template <typename F, typename... Parts>
  requires std::is_constructible_v<Snippet, const Parts &...>
llvm::Expected<Compiled<F>> llvmcall(const Parts &...Code) {
  llvm::Expected<MachineCode> Machine =
      compileSnippet(getCallType(static_cast<F *>(nullptr)), Snippet(Code...));
  if (!Machine)
    return Machine.takeError();
  return Compiled<F>(std::move(*Machine));
}

/// Adds the snippet to \p M instead, as addSnippet does.
template <typename F, typename... Parts>
llvm::Expected<llvm::Function *> llvmcall(llvm::Module &M,
                                          const Parts &...Code) {
  return addSnippet(M, getCallType(static_cast<F *>(nullptr)),
                    Snippet(Code...));
}

} // namespace abismith
