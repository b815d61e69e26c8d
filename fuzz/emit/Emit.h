// Cases as C or C++ source.
#pragma once

#include "fuzz/case/Case.h"

namespace abismith {

/// One two-half program for cases of one dialect, to be linked with
/// oracle/runtime. Its caller half defines abi_cases and abi_case_count. The
/// names of the case at position N start with `cN_`, and its lines belong to
/// the file "caseN". It includes no header but <string>, first, and that only
/// for Feature::StdString.
Program emitBatch(llvm::ArrayRef<Case> Cases);

/// The types and prototypes alone. Case N's function is `cN_f`.
Program emitDeclarations(llvm::ArrayRef<Case> Cases);

/// A self-contained two-half program whose main returns 0 when all is well.
Program emitReproducer(const Case &C);

/// The prototype, on one line.
std::string describe(const Case &C);

} // namespace abismith
