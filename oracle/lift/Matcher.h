// Finds the source signature of each function and call in clang's IR.
#pragma once

#include "oracle/lift/Arranger.h"

#include "llvm/IR/InstrTypes.h"

namespace abismith {

struct Match {
  /// Null if none was found that lifting can undo.
  const Arrangement *Plan = nullptr;
  bool HasAggregate = false;
};

/// Works on a copy of the generator's module that has not been changed yet.
class Matcher {
public:
  Matcher(clang::CodeGenerator &Generator, clang::ASTContext &AST,
          TypeContext &Types)
      : Generator(Generator), AST(AST), Plans(Generator, AST, Types) {}

  Match find(const llvm::Function &F);

  /// Expects the calls of a function together and in order.
  Match find(llvm::CallBase &Call);

  /// Why the module is not to be lifted at all, if a type was past a limit.
  std::string Refusal;

private:
  /// What the declaration of a symbol allows.
  struct Declared {
    llvm::SmallVector<const Arrangement *, 1> Plans;
    bool HasAggregate = false;
  };

  /// The call expressions that come out as one list of LLVM types.
  struct Lookalikes {
    std::vector<const Arrangement *> InOrder;
    /// Follows the one that matched last.
    size_t Next = 0;
  };
  using Expressions = llvm::DenseMap<llvm::FunctionType *, Lookalikes>;

  const Arrangement *arrange(const Prototype &P);
  const clang::Decl *findDecl(llvm::StringRef Symbol);
  const Declared &getDeclared(const llvm::GlobalValue &Symbol);
  void addExpressions(const clang::Decl &Owner, Expressions &Found);
  Expressions &getExpressions(const llvm::Function &Caller);
  const Arrangement *findByExpression(llvm::CallBase &Call);

  clang::CodeGenerator &Generator;
  clang::ASTContext &AST;
  Arranger Plans;
  llvm::DenseMap<const llvm::GlobalValue *, Declared> Declarations;

  const llvm::Function *Current = nullptr;
  Expressions InCurrent;
  /// For the functions that clang makes up to initialise global variables.
  std::optional<Expressions> InInitialisers;
};

} // namespace abismith
