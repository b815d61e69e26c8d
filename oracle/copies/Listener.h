// What the lowering, the back end and other compilers say while they work.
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

/// Adds the frames that the compiler \p Maker reports for \p U, if it will.
void askCompilerForFrames(const Side &Maker, const Unit &U,
                          FiguresByFunction &Into);

} // namespace abismith
