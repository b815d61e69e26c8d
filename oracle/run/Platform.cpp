#include "oracle/run/Platform.h"

#include "oracle/frontend/Tools.h"
#include "oracle/support/Errors.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace abismith {
namespace {

using Words = std::vector<std::string>;

struct KnownTarget {
  const char *Name;
  const char *Emulator;
};

constexpr KnownTarget Targets[] = {
    {"x86_64-linux-gnu", "qemu-x86_64"},
    {"aarch64-linux-gnu", "qemu-aarch64"},
    {"riscv64-linux-gnu", "qemu-riscv64"},
    {"i686-linux-gnu", "qemu-i386"},
};

constexpr const char *RuntimeHeader =
#include "embedded/oracle/runtime/Runtime.h.inc"
    ;
constexpr const char *RuntimeSource =
#include "embedded/oracle/runtime/Runtime.c.inc"
    ;

const KnownTarget *lookUp(const Triple &T) {
  const auto *Found = find_if(Targets, [&](const KnownTarget &Known) {
    return Triple(Known.Name).getArch() == T.getArch();
  });
  return Found != std::end(Targets) && T.isOSLinux() && !T.isX32() ? Found
                                                                   : nullptr;
}

Triple hostTriple() { return Triple(sys::getProcessTriple()); }
bool isHost(const Triple &T) { return T.getArch() == hostTriple().getArch(); }

} // namespace

Expected<Triple> resolveTarget(StringRef Name) {
  Triple T = Name.empty() ? hostTriple() : Triple(Triple::normalize(Name));
  const KnownTarget *Known = lookUp(T);
  if (!Known)
    return inputError(
        "unknown target '{0}'; the targets are {1}", Name,
        join(map_range(Targets, [](auto &K) { return StringRef(K.Name); }),
             ", "));
  return isHost(T) ? hostTriple() : Triple(Triple::normalize(Known->Name));
}

StringRef emulatorFor(const Triple &Target) {
  const KnownTarget *Known = lookUp(Target);
  return Known ? Known->Emulator : "qemu";
}

std::string builtinsLibrary() {
  return formatv("{0}/{1}/lib/linux/libclang_rt.builtins-{2}.a",
                 getLLVMTool("../lib/clang"), LLVM_VERSION_MAJOR,
                 hostTriple().getArchName());
}

Expected<std::shared_ptr<Platform>> Platform::create(const Triple &Target,
                                                     StringRef Runner) {
  Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  std::shared_ptr<Platform> P(new Platform(Target, std::move(*Scratch)));
  P->Runner = splitCommand(Runner);
  if (!P->Runner.empty() && !sys::findProgramByName(P->Runner[0]))
    return harnessError("cannot find the runner {0}", P->Runner[0]);
  if (isHost(Target))
    return P;

  const KnownTarget &Known = *lookUp(Target);
  Words Missing;
  if (P->Runner.empty()) {
    P->Runner = {Known.Emulator};
    if (!sys::findProgramByName(Known.Emulator))
      Missing.push_back("qemu-user");
  }
  // Given a library that it cannot find, the driver prints the bare name.
  Expected<Exit> Library =
      execute({{getLLVMTool("clang"), "--target=" + Target.str(),
                "-print-file-name=libstdc++.a"}});
  if (!Library)
    return Library.takeError();
  if (!sys::path::is_absolute(Library->Output))
    Missing.push_back(std::string("g++-12-") + Known.Name);
  if (!Missing.empty())
    return harnessError("{0} needs packages that are missing. Install them "
                        "with: sudo apt-get install {1}",
                        Known.Name, join(Missing, " "));
  return P;
}

Words Platform::linkCommand(ArrayRef<std::string> Inputs, Language Lang,
                            ArrayRef<std::string> Flags) const {
  Words Command = {getLLVMTool("clang"), "-fuse-ld=lld", "-w"};
  if (Lang != Language::C)
    Command.push_back("--driver-mode=g++");
  if (isHost(Target))
    Command.push_back("-no-pie");
  else
    append_range(Command, Words{"--target=" + Target.str(), "-static"});
  append_range(Command, Inputs);
  append_range(Command, Flags);
  append_range(Command, Words{"-Wl,--as-needed", "-lm", "-latomic"});
  return Command;
}

Expected<Exit> Platform::link(ArrayRef<std::string> Inputs, Language Lang,
                              ArrayRef<std::string> Flags,
                              StringRef Output) const {
  // Starting the driver takes longer than linking, so it is asked once what it
  // would run, with the output's name standing in for the inputs as well.
  static std::map<Words, Words> Recipes;
  const std::string Input = "/dev/null", Result = "abismith-output";
  Words Question = linkCommand(Input, Lang, Flags);
  if (isHost(Target))
    Question.push_back(builtinsLibrary());
  append_range(Question, Words{"-o", Result, "-###"});
  Words &Recipe = Recipes[Question];
  if (Recipe.empty()) {
    Expected<Exit> Answer = execute({Question});
    if (!Answer || !Answer->succeeded())
      return Answer;
    Recipe =
        splitCommand(StringRef(Answer->Errors).rtrim().rsplit('\n').second);
  }

  Words Command;
  for (const std::string &Word : Recipe)
    if (Word == Input)
      append_range(Command, Inputs);
    else
      Command.push_back(Word == Result ? Output.str() : Word);
  Command.push_back("--threads=1");
  return execute({Command});
}

Expected<Exit> Platform::run(StringRef Executable, Limits Bounds) const {
  Words Command = Runner;
  Command.push_back(Executable.str());
  return execute(
      {Command, Bounds, "", sys::path::parent_path(Executable).str()});
}

Expected<std::string> Platform::runtimeObject() const {
  return supportObject("runtime", RuntimeSource);
}

Expected<std::string> Platform::supportObject(StringRef Name,
                                              StringRef Source) const {
  std::string Object = Scratch / (Name + ".o");
  if (sys::fs::exists(Object))
    return Object;
  if (Error Failure =
          writeFile(Scratch / "oracle/runtime/Runtime.h", RuntimeHeader))
    return Failure;
  // Clang puts its output in place in one step, so jobs may race here.
  Expected<Exit> Result = execute(
      {{getLLVMTool("clang"), "--target=" + Target.str(), "-O1", "-fPIC", "-w",
        "-DABI_MAIN", "-I" + Scratch.path(), "-I" + Scratch / "oracle/runtime",
        "-xc", "-", "-c", "-o", Object},
       {},
       Source.str()});
  if (!Result)
    return Result.takeError();
  if (!Result->succeeded())
    return harnessError("cannot compile the {0} for {1}: {2}", Name,
                        Target.str(), Result->Errors);
  return Object;
}

} // namespace abismith
