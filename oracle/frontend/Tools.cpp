#include "oracle/frontend/Tools.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace abismith {

std::string getLLVMTool(llvm::StringRef Name) {
  llvm::SmallString<128> Path({ABISMITH_LLVM_TOOLS "/", Name});
  if (llvm::sys::path::is_relative(Path))
    llvm::sys::path::make_absolute(
        llvm::sys::path::parent_path(
            llvm::sys::fs::getMainExecutable("", nullptr)),
        Path);
  return Path.str().str();
}

} // namespace abismith
