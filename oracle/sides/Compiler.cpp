// `cc:COMMAND`: any compiler with the usual driver.
#include "oracle/sides/Side.h"
#include "oracle/sides/ToolOutput.h"
#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace abismith {
namespace {

using Words = std::vector<std::string>;

Expected<Exit> runWith(Words Command, const Words &Arguments) {
  append_range(Command, Arguments);
  // A sanitized compiler reserves more than any sensible limit.
  return execute({Command, {.CpuSeconds = 60, .MemoryMiB = 0}});
}

/// What the compiler prints for one informative flag, or nothing.
std::string ask(const Words &Command, const char *Flag) {
  std::optional<Exit> Result = expectedToOptional(runWith(Command, {Flag}));
  return Result && Result->succeeded() ? StringRef(Result->Output).trim().str()
                                       : "";
}

struct CompilerSide : Side {
  /// The bytes that the compiler writes in the given mode.
  Expected<std::string> compile(const Unit &U, Words Arguments) const {
    // The copy keeps the original's name in __FILE__ and in diagnostics.
    std::string Input = U.Scratch / ("input" + extensionOf(U.Source.Lang));
    std::string Output = U.Scratch / "output", Text;
    raw_string_ostream(Text)
            .operator<<("#line 1 \"")
            .write_escaped(U.Source.Name)
        << "\"\n"
        << U.Source.Text;
    if (Error Failure = writeFile(Input, Text))
      return Failure;
    std::ignore = sys::fs::remove(Output);

    StringRef Home = sys::path::parent_path(U.Source.Name);
    append_range(Arguments, Words{"-w", "-fPIC", "-O" + utostr(U.Level),
                                  (IsGNULike ? "-iquote" : "-I") +
                                      (Home.empty() ? "." : Home.str())});
    if (U.Callee)
      Arguments.push_back("-DCALLEE");
    for (StringRef Flag : U.Source.Flags)
      if (!Flag.starts_with("-l") && !Flag.starts_with("-L"))
        Arguments.push_back(Flag.str());
    append_range(Arguments, Words{Input, "-o", Output});
    Expected<Exit> Result = runWith(Command, Arguments);
    if (Error Failure = Result ? checkToolExit(*Result) : Result.takeError())
      return Failure;
    if (!sys::fs::exists(Output))
      return make_error<BuildError>(BuildError::Crashed,
                                    "it succeeded but wrote no output");
    return readFile(Output);
  }

  Expected<Product> build(const Unit &U) const override {
    if (U.Source.Lang == Language::IR)
      return make_error<BuildError>(BuildError::Refused,
                                    "a compiler does not read value form");
    Expected<std::string> Object = compile(U, {"-c"});
    if (!Object)
      return Object.takeError();
    Product Result{nullptr, std::move(*Object)};
    // The object is what counts; IR that cannot be had only means fewer checks.
    Words EmitIR = {"-S", "-emit-llvm"};
    if (!U.WantsOptimisedIR)
      append_range(EmitIR, Words{"-Xclang", "-disable-llvm-passes"});
    if (IsClang && U.WantsIR)
      if (auto Text = expectedToOptional(compile(U, EmitIR)))
        Result.IR = expectedToOptional(parseForeignIR(*Text, U.Context))
                        .value_or(nullptr);
    return Result;
  }

  Error checkThatItWorks(const Triple &Target, ArrayRef<std::string> Flags);

  bool IsClang = false;
  /// It is clang or GCC.
  bool IsGNULike = false;
};

Error CompilerSide::checkThatItWorks(const Triple &Target,
                                     ArrayRef<std::string> Flags) {
  Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  LLVMContext Context;
  Program Trivial{"probe.c", "int probe;\n"};
  Trivial.addFlags(Flags);
  Unit U{Trivial, false, 0, Target, Context, *Scratch, nullptr, false};

  Expected<std::string> Object = compile(U, {"-c"});
  if (!Object)
    return harnessError("{0} cannot compile a trivial file: {1}", Name,
                        toString(Object.takeError()));
  auto File = object::ObjectFile::createObjectFile({*Object, "probe.o"});
  if (!File)
    return harnessError("{0} does not write object files: {1}", Name,
                        toString(File.takeError()));
  if ((*File)->getArch() != Target.getArch())
    return inputError("{0} compiles for {1}, but the target is {2}", Name,
                      Triple::getArchTypeName((*File)->getArch()),
                      Target.str());

  // A clang built without ClangIR accepts -fclangir and ignores it.
  if (is_contained(Command, "-fclangir") || is_contained(Flags, "-fclangir")) {
    std::string Complaint = toString(compile(U, {"-emit-cir"}).takeError());
    if (StringRef(Complaint).contains("clang IR support not available"))
      return harnessError("{0}: this clang has no ClangIR, so it would ignore "
                          "-fclangir and test nothing. It says: {1}",
                          Name, Complaint);
  }
  return Error::success();
}

} // namespace

std::optional<Triple> targetOfCompiler(StringRef Command) {
  Words Split = splitCommand(Command);
  Triple Target(ask(Split, "-dumpmachine"));
  // A cross GCC that is not installed still has its target in its name.
  if (Target.str().empty() && !Split.empty())
    if (StringRef Name = sys::path::filename(Split[0]);
        Name.contains("-linux-gnu-"))
      Target = Triple(Name.split("-linux-gnu-").first + "-linux-gnu");
  if (Target.getArch() == Triple::UnknownArch)
    return std::nullopt;
  return Target;
}

Expected<SideRef> makeCompilerSide(StringRef Name, StringRef Command,
                                   const Triple &Target,
                                   ArrayRef<std::string> Flags) {
  auto S = std::make_shared<CompilerSide>();
  S->Name = Name;
  S->Command = splitCommand(Command);
  if (S->Command.empty())
    return inputError("'{0}' names no compiler", Name);
  std::string Banner = ask(S->Command, "--version");
  S->Version = StringRef(Banner).split('\n').first;
  S->IsClang = StringRef(Banner).contains("clang version");
  S->RunsInJit = S->IsGNULike =
      S->IsClang || StringRef(Banner).contains("Free Software Foundation");
  if (S->IsClang &&
      !StringRef(Banner).contains(("Target: " + Target.getArchName()).str()))
    S->Command.push_back("--target=" + Target.str());
  // Otherwise GCC's exception tables outlive the inline functions that they
  // describe, which lld refuses.
  if (S->IsGNULike && !S->IsClang && Target.isRISCV())
    S->Command.push_back("-ffunction-sections");
  if (StringRef(Banner).starts_with("tcc")) {
    std::string Folders = ask(S->Command, "-print-search-dirs");
    for (StringRef Line : split(Folders, '\n'))
      if (Line.ends_with("libtcc1.a"))
        S->Libraries.push_back(Line.trim().str());
  }
  if (Error Failure = S->checkThatItWorks(Target, Flags))
    return Failure;
  return S;
}

} // namespace abismith
