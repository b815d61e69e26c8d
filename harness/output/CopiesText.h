// The tables of `abismith copies`.
#pragma once

#include "oracle/copies/Copies.h"

namespace abismith {

/// Prints a table for each level, and then the copies that the lowering keeps.
void printCopies(llvm::raw_ostream &Out, const Program &Measured,
                 llvm::ArrayRef<CopyMeasurement> Measurements);

/// Says how each column is measured.
void printCopiesMethod(llvm::raw_ostream &Out);

} // namespace abismith
