// LLVM's parser refuses a module that declares a name twice. This gives each
// repeat a name of its own, so that it can be parsed and then compared.
#pragma once

#include "lowering/llvmcall/SourceText.h"

#include "llvm/ADT/StringMap.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace abismith {

/// Names have their sigil: "@cbrt" or "%Pair".
struct TopLevelNames {
  /// Where in the text each is declared or defined.
  llvm::StringMap<size_t> Offsets;
  /// Each new name, and the one that it repeats.
  std::vector<std::pair<std::string, std::string>> Repeats;
};

TopLevelNames renameRepeats(SourceText &Text, llvm::LLVMContext &Context);

} // namespace abismith
