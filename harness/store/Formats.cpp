#include "harness/store/Formats.h"

#include "harness/output/FindingText.h"
#include "oracle/support/Errors.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace abismith {
namespace {

struct Header {
  int64_t Format = 0;
  void fields(auto &&F) { F("format", Format); }
};

template <typename T> struct Versioned : Header, T {
  void fields(auto &&F) { Header::fields(F), T::fields(F); }
};

template <typename T> Expected<T> readVersioned(const std::string &Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  // A newer format may not decode, and its version is the better message.
  Expected<Header> Head = decode<Header>(*Text);
  if (Head && Head->Format == 0)
    return inputError(
        "{0} is not one of abismith's files: it has no \"format\"", Path);
  if (Head)
    if (Error Problem = checkFormat(Path, Head->Format))
      return Problem;
  Expected<T> Body = Head ? decode<T>(*Text) : Head.takeError();
  if (!Body)
    return inputError("{0}: {1}", Path, toString(Body.takeError()));
  return Body;
}

} // namespace

Error checkFormat(StringRef Path, int64_t Version) {
  if (Version <= FormatVersion)
    return Error::success();
  return inputError("{0} has format version {1}, but this abismith reads up to "
                    "version {2}; use a newer one",
                    Path, Version, FormatVersion);
}

static std::string fileNameFor(StringRef Text) {
  return formatv("{0:x-16}.json", xxh3_64bits(Text));
}

std::string fileNameOf(const CorpusEntry &Entry) {
  return fileNameFor(encodeLine(Entry));
}

Error writeCorpusEntry(StringRef Folder, const CorpusEntry &Entry) {
  std::string Text = encodeLine(Entry);
  return writeFile(Folder + "/" + fileNameFor(Text), Text);
}

Expected<CorpusEntry> readCorpusEntry(StringRef Path) {
  return readVersioned<CorpusEntry>(Path.str());
}

bool isFindingFolder(StringRef Folder) {
  return sys::fs::exists(Folder + "/finding.json");
}

/// The Id and the extension become parts of paths.
static bool hasPlainNames(const Finding &F) {
  auto IsName = [](StringRef Text) {
    return !Text.empty() &&
           all_of(Text, [](char C) { return isAlnum(C) || C == '-'; });
  };
  StringRef Extension = F.Extension;
  return IsName(F.Id) && Extension.consume_front(".") && IsName(Extension);
}

Error writeFinding(StringRef Parent, Finding &F) {
  std::string Folder = (Parent + "/" + F.Id).str();
  // A new folder stays hidden until it is whole.
  std::string Draft = (Parent + "/." + F.Id).str(), Obsolete;
  if (sys::fs::exists(Folder))
    Draft = Folder;
  if (isFindingFolder(Folder)) {
    Expected<Finding> Old = readVersioned<Finding>(Folder + "/finding.json");
    if (!Old)
      return Old.takeError();
    if (Old->Extension != F.Extension && hasPlainNames(*Old))
      Obsolete = Folder + "/repro" + Old->Extension;
  }
  F.Repro = Folder + "/repro" + F.Extension;
  for (const auto &[Name, Text] :
       {std::pair("repro" + F.Extension, F.Source),
        {"report.md", bugReport(F)},
        {"finding.json", encodePretty(Versioned<Finding>{{FormatVersion}, F})}})
    if (Error Problem = writeFile(Draft + "/" + Name, Text))
      return Problem;
  std::ignore = sys::fs::remove(Obsolete);
  if (std::error_code Failure = sys::fs::rename(Draft, Folder))
    return createFileError(Folder, Failure);
  return Error::success();
}

Expected<Finding> readFinding(StringRef Folder) {
  std::string Path = (Folder + "/finding.json").str();
  Expected<Finding> F = readVersioned<Finding>(Path);
  if (!F)
    return F;
  if (!hasPlainNames(*F))
    return inputError("{0}: bad \"id\" or \"extension\"", Path);
  F->Repro = (Folder + "/repro" + F->Extension).str();
  if (Error Problem = readText(F->Repro).moveInto(F->Source))
    return Problem;
  return F;
}

Expected<std::vector<std::string>> listFolder(StringRef Folder) {
  std::vector<std::string> Paths;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (!sys::path::filename(Entry->path()).starts_with("."))
      Paths.push_back(Entry->path());
  if (Failure)
    return inputError("cannot read {0}: {1}", Folder, Failure.message());
  sort(Paths);
  return Paths;
}

} // namespace abismith
