// Whole-file reads and writes, with errors that name the file.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <string>

namespace abismith {

/// The bytes of \p Path. A file that cannot be read is an InputError.
llvm::Expected<std::string> readFile(const llvm::Twine &Path);

/// The text of \p Path without a UTF-8 byte-order mark.
llvm::Expected<std::string> readText(const llvm::Twine &Path);

/// Creates \p Path and its parents, with all that the umask permits.
std::error_code createFolder(const llvm::Twine &Path);

/// Replaces \p Path in one step, creating its folder. "-" is standard output.
llvm::Error writeFile(const llvm::Twine &Path, llvm::StringRef Bytes);

/// A fresh folder that is removed, with its contents, by the destructor.
class ScratchFolder {
public:
  static llvm::Expected<ScratchFolder> create();
  ScratchFolder(ScratchFolder &&Other) noexcept
      : Path(std::exchange(Other.Path, {})) {}
  ~ScratchFolder();

  const std::string &path() const { return Path; }
  std::string operator/(const llvm::Twine &Name) const {
    return (Path + "/" + Name).str();
  }

private:
  explicit ScratchFolder(std::string Path) : Path(std::move(Path)) {}
  std::string Path;
};

} // namespace abismith
