// What `check` is given: source files, findings and corpus entries.
#pragma once

#include "harness/store/Formats.h"

namespace abismith {

struct Inputs {
  std::vector<Program> Programs;
  std::vector<Finding> Findings;
  /// By generator.
  std::map<std::string, std::vector<llvm::json::Value>> Cases;
};

/// Reads files, and searches folders to any depth. Anything named that cannot
/// be read is an InputError.
llvm::Expected<Inputs> gatherInputs(llvm::ArrayRef<std::string> Paths);

} // namespace abismith
