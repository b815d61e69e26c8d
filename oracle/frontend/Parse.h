// Parses a program with clang, for consumers of its syntax tree.
#pragma once

#include "oracle/frontend/FrontEnd.h"

#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class Sema;
} // namespace clang

namespace abismith {

enum class Emission {
  /// The code generators can convert and classify types, but see no code.
  TypesOnly,
  Code,
};

/// Gets a code generator for each optimisation level, and the semantic
/// analysis, which holds the syntax tree.
using ParsedCallback = llvm::function_ref<llvm::Error(
    llvm::ArrayRef<clang::CodeGenerator *>, clang::Sema &)>;

/// Parses the C or C++ program \p P once, with the macros of the highest of
/// `Options.OptLevels`, and calls \p Use if it compiles.
llvm::Error parse(const Program &P, const TranslateOptions &Options,
                  Emission Emit, llvm::LLVMContext &Context,
                  ParsedCallback Use);

} // namespace abismith
