// The files in an output folder, each of which states its format's version.
#pragma once

#include "fuzz/explore/CorpusEntry.h"
#include "fuzz/findings/Finding.h"

namespace abismith {

/// An InputError that names \p Path if \p Version is newer than ours.
llvm::Error checkFormat(llvm::StringRef Path, int64_t Version);

/// It comes from the contents.
std::string fileNameOf(const CorpusEntry &Entry);
llvm::Error writeCorpusEntry(llvm::StringRef Folder, const CorpusEntry &Entry);
llvm::Expected<CorpusEntry> readCorpusEntry(llvm::StringRef Path);

/// Writes the folder `Parent/ID` and sets `F.Repro`. Whenever the process is
/// killed, the folder is absent or holds a whole finding.
llvm::Error writeFinding(llvm::StringRef Parent, Finding &F);
/// The source is that of the reproducer's file, which the user may have edited.
llvm::Expected<Finding> readFinding(llvm::StringRef Folder);
bool isFindingFolder(llvm::StringRef Folder);

/// The entries of \p Folder in order of name, hidden ones aside.
llvm::Expected<std::vector<std::string>> listFolder(llvm::StringRef Folder);

} // namespace abismith
