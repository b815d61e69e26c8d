// The signatures that a source file declares, with no code generated.
#pragma once

#include "lowering/abi/Target.h"
#include "oracle/Program.h"
#include "oracle/frontend/Signatures.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/TargetParser/Triple.h"

namespace abismith {

/// A result or a parameter as the source spells it. The name may be empty.
struct Spelling {
  std::string Name;
  std::string Type;
};

struct DeclaredFunction {
  std::string Name;
  /// Why there is no signature, such as an incomplete type. When this is set,
  /// nothing below is.
  std::string Skipped;
  Spelling Result;
  /// One for each argument of the signature, `this` included.
  std::vector<Spelling> Arguments;
  Signature Sig;
  Classification Clang;
};

struct Declarations {
  /// The target, which the program's flags may have changed.
  llvm::Triple Triple;
  llvm::DataLayout Layout;
  std::vector<DeclaredFunction> Functions;
};

/// The functions that the C or C++ program \p P declares outside its headers
/// and templates, each once. Their types live in \p Context and \p Types.
llvm::Expected<Declarations> describeSignatures(const Program &P,
                                                const llvm::Triple &Triple,
                                                llvm::LLVMContext &Context,
                                                TypeContext &Types);

struct ScreenedFunction {
  std::string Name;
  /// A hash of the kinds, coerced types and registers that clang chose. It is
  /// the same in every run.
  uint64_t Shape = 0;
  /// With clang's as the expected signature.
  std::optional<SignatureDifference> Difference;
};

/// Compares \p Classifier with clang on the same functions, less the skipped
/// ones. A call that passes something for an ellipsis is screened too, under
/// its callee's name, even one such as `int n = sizeof(f(1, s), 0);`.
llvm::Expected<std::vector<ScreenedFunction>>
screen(const Program &P, const llvm::Triple &Triple, const Target &Classifier);

} // namespace abismith
