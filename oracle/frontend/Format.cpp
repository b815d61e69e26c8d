#include "oracle/frontend/Format.h"

#include "clang/Format/Format.h"

namespace abismith {

std::string formatSource(llvm::StringRef Text) {
  // The formatter reads up to a final null.
  std::string Code = Text.str();
  clang::tooling::Replacements Edits =
      clang::format::reformat(clang::format::getLLVMStyle(), Code,
                              clang::tooling::Range(0, Code.size()));
  return llvm::expectedToOptional(applyAllReplacements(Code, Edits))
      .value_or(Code);
}

} // namespace abismith
