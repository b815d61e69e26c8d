#include "oracle/build/Build.h"

#include "oracle/build/Backend.h"
#include "oracle/build/Share.h"
#include "oracle/frontend/Signatures.h"
#include "oracle/support/Errors.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace abismith {
namespace {

/// Sides that run other programs set their own limits.
constexpr Limits BuildLimits{.CpuSeconds = 120};

/// The child sends one before each step, so that the last one tells who was at
/// work if it dies, and one with `Done` at the end.
struct Progress {
  Role Working = Role::Reference;
  unsigned Level = 0;
  bool Done = false, Compared = false;
  Verdict Result;
  std::vector<Failure> Differences;
  BuildCounts Counts;
  std::map<std::string, uint64_t> CopiedBytes;
  std::string HarnessError;

  void fields(auto &&F) {
    F("working", Working), F("opt", Level), F("done", Done);
    F("result", Result), F("differences", Differences), F("counts", Counts);
    F("compared", Compared), F("copied", CopiedBytes), F("error", HarnessError);
  }

  void fail(BuildError::Cause Why, StringRef Message) {
    if (Why == BuildError::Refused) {
      Result.Result =
          Working == Role::Subject ? Outcome::Unsupported : Outcome::Invalid;
      Result.Note = Message;
      return;
    }
    Result.Failures.push_back({Why == BuildError::Hung
                                   ? FailureKind::CompilerHang
                                   : FailureKind::CompilerCrash,
                               Working, Working, Level, "", "", Message.str()});
    Result.conclude(/*SubjectIsExact=*/false);
  }
};

/// The child's work.
class Builder {
public:
  Builder(const Setup &S, const Build &B, const BuildOptions &Options,
          raw_ostream &Reply)
      : S(S), B(B), Options(Options), Reply(Reply) {}

  void run() {
    Error Problem = buildHalf(/*Callee=*/false);
    if (!Problem && B.TwoHalves)
      Problem = buildHalf(/*Callee=*/true);
    handleAllErrors(
        std::move(Problem),
        [&](const BuildError &E) { State.fail(E.Why, E.getMessage()); },
        [&](const InputError &E) {
          State.fail(BuildError::Refused, E.getMessage());
        },
        [&](const ErrorInfoBase &E) { State.HarnessError = E.message(); });
    State.Done = true;
    Reply << encodeLine(State);
  }

private:
  bool onlyCompares() const {
    return S.Focus && S.Focus->Kind == FailureKind::Signature;
  }

  /// The sides that must build a half.
  std::vector<Role> rolesFor(bool Callee) const {
    if (!S.Focus || onlyCompares())
      return Options.Roles;
    return {Callee ? S.Focus->Callee : S.Focus->Caller};
  }

  void begin(Role R, unsigned Level) {
    State.Working = R;
    State.Level = Level;
    Reply << encodeLine(Progress{R, Level});
  }

  /// Runs the front end once for all sides and levels, when first needed.
  Expected<Translation *> translation(bool Callee, size_t LevelIndex) {
    if (Translations.empty()) {
      begin(Role::Reference, S.Levels[LevelIndex]);
      TranslateOptions How{S.Machine->triple(), S.Levels, Lifting::None,
                           Callee};
      if (is_contained(rolesFor(Callee), Role::Subject))
        How.Lift = S.Subject->Needs.value_or(Lifting::None);
      Context.setDiscardValueNames(B.Source.Lang != Language::IR);
      auto Result = translate(B.Source, How, Context);
      if (!Result)
        return Result.takeError();
      Translations = std::move(*Result);
      State.Counts.Lifted += Translations[0].Stats.Lifted;
      State.Counts.NotLifted += Translations[0].Stats.NotLifted;
    }
    return &Translations[LevelIndex];
  }

  Expected<Product> produce(Role R, bool Callee, size_t LevelIndex) {
    const Side &Maker = S.side(R);
    Expected<Translation *> Translated =
        Maker.Needs ? translation(Callee, LevelIndex) : nullptr;
    if (!Translated)
      return Translated.takeError();
    begin(R, S.Levels[LevelIndex]);
    Context.setDiscardValueNames(false);
    return Maker.build(
        {B.Source, Callee, S.Levels[LevelIndex], S.Machine->triple(), Context,
         B.Folder, *Translated,
         S.WantsForeignIR && LevelIndex == 0 && rolesFor(Callee).size() == 2});
  }

  Error compile(Role Blamed, Module &M, unsigned Level, StringRef Path) {
    begin(Blamed, Level);
    Expected<std::string> Object = emitObject(M, Level);
    return Object ? writeFile(Path, *Object) : Object.takeError();
  }

  /// The reference goes first, so that it gets the blame for a crash of the
  /// optimiser or the back end that both sides would have.
  Error write(std::map<Role, Product> &Made, bool Callee, unsigned Level) {
    Context.setDiscardValueNames(true);
    SmallVector<std::pair<Role, Module *>> Modules;
    for (auto &[R, Code] : Made) {
      if (!is_contained(rolesFor(Callee), R))
        continue;
      begin(R, Level);
      if (Code.Object.empty())
        Modules.emplace_back(R, Code.IR.get());
      if (Error Problem =
              Code.Object.empty()
                  ? optimise(*Code.IR, Level)
                  : writeFile(B.object(R, Callee, Level), Code.Object))
        return Problem;
    }

    if (Options.ShareCode && Modules.size() == 2)
      if (Module *Shared =
              extractSharedCode(*Modules[0].second, *Modules[1].second,
                                Callee ? ".callee" : ".caller")
                  .release())
        if (Error Problem = compile(Role::Reference, *Shared, Level,
                                    B.sharedObject(Callee, Level)))
          return Problem;
    for (auto [R, M] : Modules)
      if (Error Problem = compile(R, *M, Level, B.object(R, Callee, Level)))
        return Problem;
    return Error::success();
  }

  void compare(const Module &Expected, const Module &Actual, unsigned Level) {
    State.Compared |= !all_of(Expected, std::mem_fn(&Function::isDeclaration));
    bool Exact = S.Subject->MatchesClangExactly && S.Reference->Needs;
    for (SignatureDifference &D : compareSignatures(
             Expected, Actual, Exact ? Strictness::Exact : Strictness::Foreign))
      State.Differences.push_back(
          {FailureKind::Signature, Role::Subject, Role::Subject, Level,
           D.Function + " (" + D.What + ")", D.Expected, D.Actual});
  }

  void countCopies(const Product &Made) {
    State.Counts.CopiesRemoved += Made.Copies.CopiesRemoved;
    State.Counts.BytesRemoved += Made.Copies.BytesRemoved;
    for (const Function &F : *Made.IR)
      if (!F.isDeclaration()) {
        uint64_t &Bytes = State.CopiedBytes[F.getName().str()];
        for (const Instruction &I : instructions(F))
          if (const auto *Copy = dyn_cast<MemTransferInst>(&I))
            if (std::optional<APInt> Length = Copy->getLengthInBytes())
              Bytes += Length->getZExtValue();
      }
  }

  Error buildHalf(bool Callee) {
    Translations.clear();
    for (auto [Index, Level] : enumerate(S.Levels)) {
      std::map<Role, Product> Made;
      for (Role R : rolesFor(Callee))
        if (Error Problem = produce(R, Callee, Index).moveInto(Made[R]))
          return Problem;
      const Product &Ours = Made[Role::Subject];
      if (Ours.IR && Made[Role::Reference].IR)
        compare(*Made[Role::Reference].IR, *Ours.IR, Level);
      if (Index == 0 && Ours.IR)
        countCopies(Ours);
      if (!onlyCompares())
        if (Error Problem = write(Made, Callee, Level))
          return Problem;
      for (Product &Code : make_second_range(Made))
        BuryPointer(std::move(Code.IR));
    }
    return Error::success();
  }

  const Setup &S;
  const Build &B;
  const BuildOptions &Options;
  raw_ostream &Reply;
  /// The child exits soon, so freeing this would only cost time.
  LLVMContext &Context = *new LLVMContext;
  std::vector<Translation> Translations;
  Progress State;
};

} // namespace

std::string Build::object(Role R, bool Callee, unsigned Level) const {
  return Folder / formatv("{0}-{1}-O{2}.o", Callee ? "callee" : "caller",
                          spell(R), Level);
}

std::string Build::sharedObject(bool Callee, unsigned Level) const {
  return Folder /
         formatv("{0}-shared-O{1}.o", Callee ? "callee" : "caller", Level);
}

std::vector<Build::Half> Build::halves(Role Caller, Role Callee,
                                       unsigned Level) const {
  std::vector<Half> Halves = {{object(Caller, false, Level)}};
  if (TwoHalves)
    Halves.push_back({object(Callee, true, Level)});
  for (auto [IsCallee, Paths] : enumerate(Halves))
    if (std::string Path = sharedObject(IsCallee, Level); sys::fs::exists(Path))
      Paths.push_back(Path);
  return Halves;
}

std::vector<std::string> Build::objects(Role Caller, Role Callee,
                                        unsigned Level) const {
  std::vector<std::string> Paths;
  for (const Half &Some : halves(Caller, Callee, Level))
    append_range(Paths, Some);
  return Paths;
}

Expected<Build> buildProgram(const Setup &S, Program Source,
                             const BuildOptions &Options) {
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  Source.addFlags(S.Flags);
  bool TwoHalves = Source.Lang != Language::IR && Source.hasTwoHalves();
  Build B{std::move(*Folder), std::move(Source), TwoHalves};

  Expected<Exit> End = isolate(
      [&](raw_ostream &Reply) {
        Builder(S, B, Options, Reply).run();
        return 0;
      },
      BuildLimits);
  if (!End)
    return End.takeError();
  StringRef Lines = StringRef(End->Reply).rtrim();
  Expected<Progress> Last =
      decode<Progress>(Lines.substr(Lines.rfind('\n') + 1));
  if (!Last)
    return harnessError("building failed: {0} {1}", End->describe(),
                        toString(Last.takeError()));
  if (!Last->HarnessError.empty())
    return harnessError("{0}", Last->HarnessError);
  if (!Last->Done)
    Last->fail(End->How == Exit::TimedOut ? BuildError::Hung
                                          : BuildError::Crashed,
               End->Errors + End->describe());
  B.Result = std::move(Last->Result);
  B.Differences = std::move(Last->Differences);
  B.Compared = Last->Compared;
  B.Counts = Last->Counts;
  B.CopiedBytes = std::move(Last->CopiedBytes);
  return B;
}

} // namespace abismith
