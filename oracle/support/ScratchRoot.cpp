#include "oracle/support/ScratchRoot.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace abismith {

static constexpr StringLiteral Pattern = "abismith-scratch.XXXXXX";

/// A descriptor that holds the lock on a folder of this user's, or -1.
static int claim(const std::string &Path) {
  int Fd = open(Path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  struct stat Status{};
  if (flock(Fd, LOCK_EX | LOCK_NB) == 0 && fstat(Fd, &Status) == 0 &&
      Status.st_uid == geteuid() && sys::fs::exists(Path))
    return Fd;
  close(Fd);
  return -1;
}

static void removeAndRelease(const std::string &Path, int Lock) {
  if (Lock < 0)
    return;
  std::ignore = sys::fs::remove_directories(Path);
  close(Lock);
}

static void sweep(StringRef Folder) {
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure)) {
    StringRef Name = sys::path::filename(Entry->path());
    if (Name.size() == Pattern.size() && Name.starts_with(Pattern.rtrim('X')))
      removeAndRelease(Entry->path(), claim(Entry->path()));
  }
}

static bool hasWritableCache() {
  SmallString<128> Folder;
  if (!sys::path::cache_directory(Folder))
    return false;
  StringRef Existing = Folder;
  while (!Existing.empty() && !sys::fs::exists(Existing))
    Existing = sys::path::parent_path(Existing);
  return sys::fs::can_write(Existing);
}

ScratchRoot::ScratchRoot() {
  SmallString<128> Folder;
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Folder);
  std::ignore = sys::fs::make_absolute(Folder);
  sweep(Folder);
  // Another run may sweep the new folder away before it is locked.
  for (int Attempt = 0; Attempt < 3 && Lock < 0; ++Attempt) {
    Path = (Folder + "/" + Pattern).str();
    if (!mkdtemp(Path.data()))
      return;
    if (Lock = claim(Path); Lock < 0)
      rmdir(Path.c_str());
  }
  if (Lock < 0)
    return;
  setenv("TMPDIR", Path.c_str(), /*replace=*/1);
  if (!hasWritableCache())
    setenv("XDG_CACHE_HOME", Path.c_str(), /*replace=*/1);
}

ScratchRoot::~ScratchRoot() { removeAndRelease(Path, Lock); }

} // namespace abismith
