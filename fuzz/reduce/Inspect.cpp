#include "fuzz/reduce/Inspect.h"

#include "fuzz/reduce/Halves.h"
#include "oracle/frontend/Signatures.h"
#include "oracle/frontend/Tools.h"
#include "oracle/support/Errors.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace abismith {
namespace {

using Words = std::vector<std::string>;

constexpr StringLiteral Warnings =
    "-Wno-everything -Wuninitialized -Wreturn-type -Wreturn-stack-address "
    "-Wdangling -Wunsequenced -Warray-bounds -Wformat -Wvarargs "
    "-Wnull-dereference -Wdivision-by-zero -Wshift-count-overflow "
    "-Waddress-of-packed-member -Winfinite-recursion -Wdelete-incomplete "
    "-Wstrict-prototypes -Wdeprecated-non-prototype -Wimplicit -Wmain "
    "-Wmain-return-type -Wint-conversion -Wincompatible-pointer-types "
    "-Wpointer-to-int-cast -Wincompatible-library-redeclaration -Wvisibility "
    "-Wexcess-initializers -Wmissing-declarations -Wgnu-empty-struct "
    "-Wtentative-definition-array -Wundefined-internal -Wextra-tokens "
    // UBSan misses a float that is out of a bit-field's range.
    "-Wfloat-conversion -Wliteral-conversion "
    "-Wno-incompatible-pointer-types-discards-qualifiers";

/// Value form, lowered without eliding a copy and open to the sanitizers.
Expected<std::string> lowerForSanitizers(const Setup &S, const Program &P) {
  LLVMContext Context;
  auto Translated = translate(P, {S.Machine->triple()}, Context);
  if (!Translated)
    return Translated.takeError();
  Module &M = *Translated->front().ValueForm;
  if (Error Problem = lowerModule(M, {.ElideCopies = false}).takeError())
    return Problem;
  for (Function &F : M) {
    F.addFnAttr(Attribute::SanitizeAddress);
    F.addFnAttr(Attribute::SanitizeMemory);
  }
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

/// Runs clang on files in \p Folder with the given texts.
Expected<Exit> compile(const Setup &S, Program P, ArrayRef<std::string> Texts,
                       const ScratchFolder &Folder, const Words &Flags) {
  StringRef Home = sys::path::parent_path(P.Name);
  Words Command = {getLLVMTool(P.Lang == Language::CXX ? "clang++" : "clang"),
                   "-iquote", Home.empty() ? "." : Home.str()};
  for (auto [Index, Text] : enumerate(Texts)) {
    Command.push_back(Folder / (Twine(Index) + extensionOf(P.Lang)));
    if (Error Problem = writeFile(Command.back(), Text))
      return Problem;
  }
  P.addFlags(S.Flags);
  copy_if(P.Flags, std::back_inserter(Command),
          [](StringRef Flag) { return Flag != "-w"; });
  append_range(Command, Flags);
  return execute({Command});
}

Words eachHalf(const Program &P) {
  if (!P.hasTwoHalves())
    return {P.Text};
  return {P.Text, "#define CALLEE 1\n" + P.Text};
}

/// For halves that one compiler cannot see together.
Error compareHalves(const Setup &S, Program P, Complaints &Found) {
  P.addFlags(S.Flags);
  LLVMContext Context;
  std::vector<Translation> Halves[2];
  for (bool Callee : {false, true})
    if (Error Problem =
            translate(P, {S.Machine->triple(), {0}, Lifting::None, Callee},
                      Context)
                .moveInto(Halves[Callee]))
      return Problem;
  for (const SignatureDifference &D : compareSignatures(
           *Halves[0][0].Clang, *Halves[1][0].Clang, Strictness::Foreign))
    ++Found["the halves differ on " + D.Function];
  return Error::success();
}

} // namespace

Expected<Complaints> findWarnings(const Setup &S, const Program &P) {
  Complaints Found;
  if (P.Lang == Language::IR)
    return Found;
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  Words Flags = splitCommand(Warnings);
  append_values(Flags, "-fsyntax-only", "-fno-caret-diagnostics",
                "--target=" + S.Machine->triple().str());
  Expected<Exit> End = compile(S, P, joinHalves(P.Text), *Folder, Flags);
  if (End && !End->succeeded() && P.hasTwoHalves()) {
    ++Found["the halves do not compile as one"];
    End = compile(S, P, eachHalf(P), *Folder, Flags);
    if (End && End->succeeded())
      if (Error Problem = compareHalves(S, P, Found))
        return Problem;
  }
  if (!End)
    return End.takeError();
  if (!End->succeeded())
    ++Found["clang refuses it"];
  for (StringRef Line : split(End->Errors, '\n'))
    if (Line.contains(" warning: ") && Line.consume_back("]"))
      ++Found[Line.rsplit('[').second.str()];
  return Found;
}

Expected<Complaints> runSanitizers(const Setup &S, const Program &P,
                                   const std::optional<Exit> &Model) {
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  Words Texts = eachHalf(P);
  if (P.Lang == Language::IR)
    if (Error Problem = lowerForSanitizers(S, P).moveInto(Texts.front()))
      return Problem;
  bool IsTarget = S.Machine->triple() == cantFail(resolveTarget(""));

  Complaints Found;
  std::string Executable = *Folder / "program";
  for (std::string Sanitizers : {"memory", "address,undefined"}) {
    Expected<Exit> End =
        compile(S, P, Texts, *Folder,
                {"-O0", "-w", "-fsanitize=" + Sanitizers, "-fuse-ld=lld",
                 "-Wl,--threads=1", "-latomic", "-o", Executable});
    if (End && !End->succeeded()) {
      if (StringRef(End->Errors).contains("libclang_rt"))
        return harnessError(
            "the sanitizers' libraries are missing. Install "
            "them with: sudo apt-get install libclang-rt-22-dev");
      ++Found["it does not build with -fsanitize=" + Sanitizers];
      continue;
    }
    if (End)
      End = execute(
          {{"env", "ASAN_OPTIONS=detect_leaks=0:symbolize=0",
            "MSAN_OPTIONS=symbolize=0",
            "UBSAN_OPTIONS=report_error_type=1:symbolize=0", Executable},
           {.CpuSeconds = 30, .MemoryMiB = 0},
           "",
           Folder->path()});
    if (!End)
      return End.takeError();
    for (StringRef Line : split(End->Errors, '\n'))
      if (Line.starts_with("SUMMARY: ") && Line.contains("Sanitizer: "))
        Found[Line.split("Sanitizer: ").second.split(' ').first.str()] = 1;
    if (IsTarget && Model &&
        std::tie(End->How, End->Code, End->Output) !=
            std::tie(Model->How, Model->Code, Model->Output))
      ++Found["it behaves otherwise with -fsanitize=" + Sanitizers];
  }
  return Found;
}

} // namespace abismith
