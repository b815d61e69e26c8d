// Cases for a front end that reads neither C nor IR: each is described in JSON,
// beside two halves in C. docs/adding-a-language.md specifies both.
#pragma once

#include "fuzz/generate/Policy.h"
#include "oracle/frontend/Screen.h"

namespace abismith {

/// Narrows \p P to the cases that can be exported: those of C that their
/// function's type describes in full.
llvm::Error restrictToSignatures(Policy &P);

/// \p C without what its caller and callee do.
Case signatureOf(const Case &C);

struct ExportOptions {
  llvm::Triple Target;
  std::vector<std::string> Flags;
  /// The cases are named `cN`, counting from this.
  uint64_t FirstNumber = 0;
  /// Says where a function's values travel, if that is wanted.
  std::function<llvm::json::Value(const DeclaredFunction &,
                                  const llvm::DataLayout &)>
      Place;
};

struct ExportedCases {
  /// Two halves with a `main`, or with -DLIBRARY both halves without one.
  std::string Source;
  std::vector<llvm::json::Value> Descriptions;
};

/// \p Cases must be in C, and results of signatureOf.
llvm::Expected<ExportedCases> exportCases(llvm::ArrayRef<Case> Cases,
                                          const ExportOptions &Options);

} // namespace abismith
