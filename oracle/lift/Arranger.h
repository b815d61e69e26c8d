// Asks clang's code generator how it passes a prototype.
#pragma once

#include "oracle/lift/Arrangement.h"
#include "oracle/lift/Prototypes.h"
#include "oracle/lift/SourceTypes.h"

namespace clang {
class CodeGenerator;
namespace CodeGen {
class CGFunctionInfo;
} // namespace CodeGen
} // namespace clang

namespace abismith {

class Arranger {
public:
  Arranger(clang::CodeGenerator &Generator, clang::ASTContext &AST,
           TypeContext &Types);

  /// The result lives as long as this object. Fails for a type, or a way of
  /// passing one, that the lowering has no word for.
  llvm::Expected<const Arrangement &> arrange(const Prototype &P);

private:
  llvm::Expected<ValueType> convert(clang::QualType T);

  clang::CodeGenerator &Generator;
  clang::ASTContext &AST;
  SourceTypes Source;
  const llvm::DataLayout &Layout;
  llvm::DenseMap<const clang::CodeGen::CGFunctionInfo *,
                 std::unique_ptr<Arrangement>>
      Known;
};

} // namespace abismith
