// Describes clang's types to the lowering. Nothing here knows how they travel.
#pragma once

#include "lowering/abi/Type.h"

#include "clang/AST/Type.h"

namespace clang {
class ASTContext;
class RecordDecl;
} // namespace clang

namespace abismith {

class SourceTypes {
public:
  SourceTypes(clang::ASTContext &AST, TypeContext &Types)
      : AST(AST), Types(Types) {}

  /// The type of an argument or a result. Fails, naming the type, if it is
  /// incomplete or of a kind that the lowering lacks; and with an InputError if
  /// it is nested past MaxTypeDepth.
  llvm::Expected<const AbiType *> describe(clang::QualType T) {
    return describe(T, 0);
  }

private:
  llvm::Expected<const AbiType *> describe(clang::QualType T, unsigned Depth);
  llvm::Error describeRecord(const clang::RecordDecl &Record, unsigned Depth,
                             AbiType &Result);

  clang::ASTContext &AST;
  TypeContext &Types;
  llvm::DenseMap<const clang::Type *, const AbiType *> Known;
};

} // namespace abismith
