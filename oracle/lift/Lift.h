// Lifting: value form from clang's IR. docs/lifting.md describes it.
#pragma once

#include "oracle/frontend/FrontEnd.h"

namespace clang {
class ASTContext;
class CodeGenerator;
} // namespace clang

namespace abismith {

/// Rewrites \p M, a copy of the finished module of \p Generator, to value form.
/// Whatever it leaves as clang made it is marked as lowered.
/// A type past the lowering's limit of nesting is an InputError.
llvm::Expected<LiftStats> liftModule(llvm::Module &M,
                                     clang::CodeGenerator &Generator,
                                     clang::ASTContext &AST, Lifting Mode);

} // namespace abismith
