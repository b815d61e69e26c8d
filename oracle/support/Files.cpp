#include "oracle/support/Files.h"

#include "oracle/support/Errors.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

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

Error writeFile(const Twine &Path, StringRef Bytes) {
  std::string Name = Path.str();
  // A folder that cannot be made shows as a file that cannot be written.
  std::ignore = sys::fs::create_directories(sys::path::parent_path(Name));
  return writeToOutput(Name, [&](raw_ostream &Out) {
    Out << Bytes;
    Out.flush();
    if (Out.get_kind() != raw_ostream::OStreamKind::OK_FDStream)
      return Error(Error::success());
    // A stream that is destroyed with an error pending ends the process.
    auto &File = static_cast<raw_fd_ostream &>(Out);
    std::error_code Failure = File.error();
    File.clear_error();
    return Failure ? createFileError(Name, Failure) : Error::success();
  });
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
