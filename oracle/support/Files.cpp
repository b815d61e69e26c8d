#include "oracle/support/Files.h"

#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <random>

using namespace llvm;

namespace abismith {

Expected<std::string> readFile(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return inputError("cannot read {0}: {1}", Path,
                      Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

Expected<std::string> readText(const Twine &Path) {
  Expected<std::string> Bytes = readFile(Path);
  if (!Bytes)
    return Bytes;
  StringRef Text = *Bytes;
  Text.consume_front("\xEF\xBB\xBF");
  return Text.str();
}

std::error_code createFolder(const Twine &Path) {
  return sys::fs::create_directories(Path, /*IgnoreExisting=*/true,
                                     sys::fs::all_all);
}

static std::error_code writeInPlace(StringRef Path, StringRef Bytes) {
  std::error_code Failure;
  raw_fd_ostream Out(Path, Failure);
  if (Failure)
    return Failure;
  Out << Bytes;
  Out.flush();
  Failure = Out.error();
  // A stream that is destroyed with an error pending ends the process.
  Out.clear_error();
  return Failure;
}

/// LLVM's writeToOutput would take over SIGINT, SIGTERM and SIGXFSZ.
static std::error_code replace(const std::string &Path, StringRef Bytes) {
  StringRef Folder = sys::path::parent_path(Path);
  // A folder that cannot be made shows as a file that cannot be written.
  std::ignore = createFolder(Folder);
  SmallString<128> Draft = Folder;
  static std::random_device Entropy;
  sys::path::append(Draft,
                    ".draft-" + utohexstr(Entropy()) + utohexstr(Entropy()));
  std::error_code Failure = writeInPlace(Draft, Bytes);
  if (!Failure)
    Failure = sys::fs::rename(Draft, Path);
  if (Failure)
    std::ignore = sys::fs::remove(Draft);
  return Failure;
}

Error writeFile(const Twine &Path, StringRef Bytes) {
  std::string Name = Path.str();
  // Renaming would replace a link or a device such as /dev/stdout.
  bool IsSpecial = Name == "-" || sys::fs::is_symlink_file(Name) ||
                   (sys::fs::exists(Name) && !sys::fs::is_regular_file(Name));
  if (std::error_code Failure =
          IsSpecial ? writeInPlace(Name, Bytes) : replace(Name, Bytes))
    return harnessError("cannot write {0}: {1}", Name, Failure.message());
  return Error::success();
}

Expected<ScratchFolder> ScratchFolder::create() {
  SmallString<128> Path;
  if (std::error_code Failure =
          sys::fs::createUniqueDirectory("abismith", Path))
    return harnessError("cannot create a temporary folder: {0}",
                        Failure.message());
  return ScratchFolder(Path.str().str());
}

ScratchFolder::~ScratchFolder() {
  if (!Path.empty())
    std::ignore = sys::fs::remove_directories(Path);
}

} // namespace abismith
