// C-Vise runs its test thousands of times, and starting a program that links
// LLVM takes longer than rejecting most candidates. So the test that C-Vise
// sees is a few lines of shell, which ask our own children through named pipes.
#include "fuzz/reduce/CVise.h"

#include "oracle/support/Errors.h"
#include "oracle/support/Files.h"
#include "oracle/support/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace abismith {
namespace {

/// A request is the candidate's folder, padded to this size so that each read
/// of the pipe gives exactly one.
constexpr size_t RequestSize = 1024;

std::string testScript(StringRef Requests) {
  return formatv("#!/bin/sh\n"
                 "mkfifo verdict && exec 3<>verdict || exit\n"
                 "printf '%-{0}s' \"$PWD\" >{1}\n"
                 "read -r status <&3\n"
                 "exit \"$status\"\n",
                 RequestSize, joinCommand(Requests.str()));
}

/// Opening a named pipe for both directions never waits for its other end.
int openPipe(const Twine &Path) {
  return open(Path.str().c_str(), O_RDWR | O_CLOEXEC);
}

/// Answers requests, and replies with each interesting candidate, in
/// hexadecimal.
Error serve(const CViseTask &Task, StringRef Requests, StringRef File,
            raw_ostream &Reply) {
  // Different passes, and later rounds, often make the same candidate.
  DenseMap<uint64_t, bool> Answers;
  char Request[RequestSize];
  for (int In = openPipe(Requests); read(In, Request, RequestSize) > 0;) {
    StringRef Folder = StringRef(Request, RequestSize).rtrim(' ');
    // C-Vise removes the folder of a candidate that it no longer needs.
    std::optional<std::string> Text =
        expectedToOptional(readFile(Folder + "/" + File));
    int Out = Text ? openPipe(Folder + "/verdict") : -1;
    if (Out < 0)
      continue;
    raw_fd_ostream Verdict(Out, /*shouldClose=*/true);
    auto [Answer, IsNew] = Answers.try_emplace(xxh3_64bits(*Text));
    if (IsNew)
      if (Error Problem = Task.IsInteresting(*Text).moveInto(Answer->second))
        return Problem;
    if (Answer->second)
      Reply << toHex(*Text) + "\n";
    Verdict << (Answer->second ? "0\n" : "1\n");
  }
  return harnessError("cannot read {0}", Requests);
}

Error drive(const CViseTask &Task, StringRef Folder, StringRef File) {
  std::vector<std::string> Words = {
      "cvise",           "--tidy",         "--shaddap", "--n",
      utostr(Task.Jobs), "--skip-key-off", "./test",    File.str()};
  if (Task.Extension == ".ll")
    Words.emplace_back("--not-c");
  Expected<Exit> End = execute({Words, Limits{0, 0}, "", Folder.str()});
  if (!End)
    return End.takeError();
  // It reports some of its failures in words alone.
  if (!End->succeeded() ||
      !StringRef(End->Output).contains("Reduced test-case"))
    return harnessError("cvise failed:\n{0}{1}",
                        StringRef(End->Output).take_back(1000),
                        StringRef(End->Errors).take_back(1000));
  return Error::success();
}

} // namespace

size_t visibleSize(StringRef Text) {
  return Text.size() - count_if(Text, isSpace);
}

Error runCVise(const CViseTask &Task) {
  if (!sys::findProgramByName("cvise"))
    return harnessError(
        "cannot find cvise. Install it with: sudo apt-get install cvise");
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  std::string File = ("program" + Task.Extension).str();
  std::string Requests = *Folder / "requests", Script = *Folder / "test";
  if (Error Problem = joinErrors(writeFile(*Folder / File, Task.Text),
                                 writeFile(Script, testScript(Requests))))
    return Problem;
  if (mkfifo(Requests.c_str(), S_IRUSR | S_IWUSR) != 0 ||
      chmod(Script.c_str(), S_IRWXU) != 0)
    return createFileError(Folder->path(), errnoAsErrorCode());

  // The first child runs C-Vise, and the others its tests.
  std::vector<std::unique_ptr<Child>> Children;
  for (unsigned Number = 0; Number <= Task.Jobs; ++Number) {
    auto Work = [&](raw_ostream &Reply) {
      // What a child leaves when it is stopped goes with our folder.
      setenv("TMPDIR", Folder->path().c_str(), /*replace=*/1);
      Error Problem = Number == 0 ? drive(Task, Folder->path(), File)
                                  : serve(Task, Requests, File, Reply);
      int Status = Problem ? 1 : 0;
      errs() << toString(std::move(Problem));
      return Status;
    };
    if (Error Problem =
            Child::start(Work, Limits{0, 0}).moveInto(Children.emplace_back()))
      return Problem;
  }

  auto All = to_vector(map_range(Children, [](auto &C) { return C.get(); }));
  const size_t Whole = std::max<size_t>(visibleSize(Task.Text), 1);
  for (size_t Smallest = Whole; !Task.ShouldStop();) {
    Child::waitForAny(All, std::chrono::milliseconds(100));
    for (Child *C : All)
      for (const std::string &Line : C->takeLines())
        if (std::string Text = fromHex(Line); visibleSize(Text) <= Smallest) {
          Smallest = visibleSize(Text);
          Task.Improved(Text, 100 * Smallest / Whole);
        }
    if (auto *Ended = find_if(All, std::mem_fn(&Child::hasEnded));
        Ended != All.end()) {
      Exit End = (*Ended)->finish();
      return End.succeeded()
                 ? Error::success()
                 : harnessError("{0}", End.Errors.empty() ? End.describe()
                                                          : End.Errors);
    }
  }
  return Error::success();
}

} // namespace abismith
