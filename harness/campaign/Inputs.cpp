#include "harness/campaign/Inputs.h"

#include "oracle/support/Errors.h"

#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace abismith {
namespace {

class Gatherer {
public:
  Error add(StringRef Path) {
    // Also what ends a loop of symbolic links.
    sys::fs::UniqueID Identity;
    if (!sys::fs::getUniqueID(Path, Identity) && !Seen.insert(Identity).second)
      return Error::success();
    if (sys::fs::is_directory(Path))
      return isFindingFolder(Path) ? addFinding(Path) : addFolder(Path);

    StringRef Folder = sys::path::parent_path(Path);
    if (Folder.empty())
      Folder = ".";
    StringRef Stem = sys::path::stem(Path);
    if ((Stem == "finding" || Stem == "repro") && isFindingFolder(Folder) &&
        sys::fs::exists(Path))
      return add(Folder);
    if (!Path.ends_with(".json"))
      return loadProgram(Path).moveInto(Found.Programs.emplace_back());
    Expected<CorpusEntry> Entry = readCorpusEntry(Path);
    if (!Entry)
      return Entry.takeError();
    Found.Cases[Entry->Generator].push_back(std::move(Entry->Case));
    return Error::success();
  }

  Inputs Found;

private:
  Error addFinding(StringRef Folder) {
    return readFinding(Folder).moveInto(Found.Findings.emplace_back());
  }

  /// Headers, notes and failures that never repeated are passed over.
  static bool isWorthChecking(StringRef Path) {
    StringRef Extension = sys::path::extension(Path);
    if (sys::fs::is_directory(Path))
      return sys::path::filename(Path) != "flaky" ||
             !sys::fs::exists(sys::path::parent_path(Path) + "/abismith.db");
    // Corpus entries are named by a hash.
    if (Extension == ".json")
      return sys::path::stem(Path).size() == 16 &&
             all_of(sys::path::stem(Path), isHexDigit);
    return languageOfExtension(Extension) && !Extension.starts_with(".h");
  }

  Error addFolder(StringRef Folder) {
    auto Entries = listFolder(Folder);
    if (!Entries)
      return Entries.takeError();
    for (StringRef Path : make_filter_range(*Entries, isWorthChecking))
      if (Error Problem = add(Path))
        return Problem;
    return Error::success();
  }

  std::set<sys::fs::UniqueID> Seen;
};

} // namespace

Expected<Inputs> gatherInputs(ArrayRef<std::string> Paths) {
  Gatherer G;
  for (StringRef Path : Paths)
    if (Error Problem = G.add(Path.size() > 1 ? Path.rtrim('/') : Path))
      return Problem;
  if (G.Found.Programs.empty() && G.Found.Findings.empty() &&
      G.Found.Cases.empty())
    return inputError("no source files, findings or corpus in {0}",
                      join(Paths, ", "));
  return std::move(G.Found);
}

} // namespace abismith
