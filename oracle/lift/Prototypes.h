// The source-level signatures of declarations and of call expressions.
#pragma once

#include "clang/AST/Type.h"

#include <vector>

namespace clang {
class ASTContext;
class Decl;
class Expr;
class FunctionDecl;
} // namespace clang

namespace abismith {

struct Prototype {
  clang::QualType Result;
  /// With `this`, the VTT and whatever is passed for the ellipsis.
  llvm::SmallVector<clang::QualType, 8> Arguments;
  /// The number of arguments before the ellipsis, if the IR has one.
  std::optional<unsigned> NumFixed;
  clang::FunctionType::ExtInfo Convention;

  bool hasAggregate() const;
};

/// One declaration or call may come out as several LLVM signatures: with and
/// without a VTT, or, lacking a prototype, with and without an ellipsis. The
/// usual one is first.
using Prototypes = llvm::SmallVector<Prototype, 1>;

Prototypes getPrototypes(const clang::FunctionDecl &Function);

/// For one of the results of findOpenCalls.
Prototypes getPrototypes(const clang::Expr &Call, const clang::ASTContext &AST);

/// For `__muldc3` and its kin, which clang calls without declaring them. Empty
/// for any other \p Name.
Prototypes getHelperPrototypes(llvm::StringRef Name,
                               const clang::ASTContext &AST);

/// The calls in a function or in a variable's initialiser whose signature the
/// callee's symbol may not give away, roughly in order of evaluation.
std::vector<const clang::Expr *> findOpenCalls(const clang::Decl &Owner);

} // namespace abismith
