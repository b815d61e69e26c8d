#include "oracle/frontend/Tools.h"

namespace abismith {

std::string getLLVMTool(llvm::StringRef Name) {
  return ABISMITH_LLVM_TOOLS "/" + Name.str();
}

} // namespace abismith
