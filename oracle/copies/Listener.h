// What the lowering and the back end say while they work.
#pragma once

#include "oracle/copies/Copies.h"

#include "llvm/IR/DiagnosticHandler.h"

namespace abismith {

/// While it lives, it adds the copies that the lowering keeps, and the frames
/// of the functions that ask for it, to a measurement.
class Listener {
public:
  Listener(llvm::LLVMContext &Context, CopyMeasurement &Into);
  ~Listener() { Context.setDiagnosticHandler(std::move(Previous)); }

  /// Makes the back end report the frame of each function of \p M.
  void askForFrames(llvm::Module &M);

private:
  llvm::LLVMContext &Context;
  CopyMeasurement &Into;
  std::unique_ptr<llvm::DiagnosticHandler> Previous;
};

/// Adds the frames in what a compiler's `-fstack-usage` wrote. A line that
/// gives a declaration in place of a symbol, as g++'s do, is skipped.
void readStackUsage(llvm::StringRef Text, FiguresByFunction &Into);

} // namespace abismith
