#include "oracle/copies/Copies.h"

#include "oracle/build/Backend.h"
#include "oracle/copies/Counters.h"
#include "oracle/copies/Listener.h"
#include "oracle/support/Errors.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace abismith {
namespace {

using Modules = std::vector<std::unique_ptr<Module>>;

/// One half as a side builds it. Either module is null if the side has no IR.
struct Half {
  std::unique_ptr<Module> Unoptimised, Optimised;
};

/// The child's work.
class Meter {
public:
  Meter(const Program &Source, const Platform &Machine,
        ArrayRef<unsigned> Levels, const ScratchFolder &Scratch)
      : Source(Source), Machine(Machine), Levels(Levels), Scratch(Scratch) {}

  Expected<CopyMeasurement> measure(const Side &Maker, size_t LevelIndex);

private:
  Expected<Translation> translation(Lifting Lift, bool Callee, size_t Index);
  Expected<Half> buildInProcess(const Side &Maker, Unit U, size_t LevelIndex,
                                CopyMeasurement &Into);
  Expected<Half> buildOutside(const Side &Maker, Unit U, CopyMeasurement &Into);
  Error count(Counters::What Counted, const Modules &Halves,
              CopyMeasurement &Into);

  const Program &Source;
  const Platform &Machine;
  ArrayRef<unsigned> Levels;
  const ScratchFolder &Scratch;
  LLVMContext Context;
  std::map<std::pair<Lifting, bool>, std::vector<Translation>> Translations;
};

struct Reply {
  std::vector<CopyMeasurement> Measurements;
  std::string Problem;
  bool IsBadInput = false;

  void fields(auto &&F) {
    F("measurements", Measurements), F("problem", Problem);
    F("bad_input", IsBadInput);
  }
};

} // namespace

static std::unique_ptr<Module> clone(const std::unique_ptr<Module> &M) {
  return M ? CloneModule(*M) : nullptr;
}

/// A copy of the front end's work, which is done once for all sides.
Expected<Translation> Meter::translation(Lifting Lift, bool Callee,
                                         size_t Index) {
  if (Lift == Lifting::None)
    Lift = Lifting::Full;
  std::vector<Translation> &Done = Translations[{Lift, Callee}];
  if (Done.empty()) {
    // Reasons name variables and lines.
    Program Described = Source;
    if (Lift == Lifting::Full)
      Described.Flags.push_back("-g");
    if (Error Problem =
            translate(Described, {Machine.triple(), Levels, Lift, Callee},
                      Context)
                .moveInto(Done))
      return Problem;
  }
  return Translation{clone(Done[Index].Clang), clone(Done[Index].ValueForm)};
}

Expected<Half> Meter::buildInProcess(const Side &Maker, Unit U,
                                     size_t LevelIndex, CopyMeasurement &Into) {
  Expected<Translation> Translated =
      translation(*Maker.Needs, U.Callee, LevelIndex);
  if (!Translated)
    return Translated.takeError();
  U.Translated = &*Translated;
  Listener Listening(Context, Into);
  Expected<Product> Made = Maker.build(U);
  if (!Made)
    return Made.takeError();
  if (!Made->IR)
    return Half{};
  StripDebugInfo(*Made->IR);
  Half Built = {clone(Made->IR), std::move(Made->IR)};
  if (Error Problem = optimise(*Built.Optimised, U.Level))
    return Problem;

  std::unique_ptr<Module> Framed = clone(Built.Optimised);
  Listening.askForFrames(*Framed);
  if (Error Problem = emitObject(*Framed, U.Level).takeError())
    return Problem;
  return Built;
}

Expected<Half> Meter::buildOutside(const Side &Maker, Unit U,
                                   CopyMeasurement &Into) {
  Half Built;
  for (bool Optimised : {false, true}) {
    U.WantsOptimisedIR = Optimised;
    Expected<Product> Made = Maker.build(U);
    if (!Made)
      return Made.takeError();
    (Optimised ? Built.Optimised : Built.Unoptimised) = std::move(Made->IR);
  }
  askCompilerForFrames(Maker, U, Into.Functions);
  return Built;
}

/// Links and runs \p Halves with counters. Figures that it gets are marked as
/// known by a zero in the total.
Error Meter::count(Counters::What Counted, const Modules &Halves,
                   CopyMeasurement &Into) {
  if (is_contained(Halves, nullptr)) {
    Into.Note = "it gives no LLVM IR to count in";
    return Error::success();
  }
  std::vector<Counters> Tables;
  for (const auto &[Index, M] : enumerate(Halves)) {
    std::string Path = Scratch / ("counts-" + Twine(Index));
    std::ignore = sys::fs::remove(Path);
    Tables.emplace_back(*M, Counted, Path);
  }
  if (Counted == Counters::Copies ||
      !all_of(Tables, std::mem_fn(&Counters::empty))) {
    std::vector<std::string> Objects;
    for (const auto &[Index, M] : enumerate(Halves)) {
      Objects.push_back(Scratch / ("half-" + Twine(Index) + ".o"));
      if (Counted == Counters::Constructions)
        if (Error Problem = optimise(*M, 0))
          return Problem;
      Expected<std::string> Object =
          emitObject(*M, Counted == Counters::Copies ? Into.Level : 0);
      if (Error Problem =
              Object ? writeFile(Objects.back(), *Object) : Object.takeError())
        return Problem;
    }
    std::string Executable = Scratch / "program";
    Expected<Exit> End =
        Machine.link(Objects, Source.Lang, Source.Flags, Executable);
    if (End && !End->succeeded())
      return make_error<BuildError>(
          BuildError::Refused,
          "it does not link: " + StringRef(End->Errors).split('\n').first);
    if (End)
      End = Machine.run(Executable, {.CpuSeconds = 20});
    if (!End)
      return End.takeError();
    if (!End->succeeded())
      Into.Note = "the program ended with " + End->describe();
  }

  FiguresByFunction Figures = Into.Functions;
  if (!all_of(Tables, [&](const Counters &T) { return T.addTo(Figures); }))
    return make_error<BuildError>(BuildError::Crashed,
                                  Into.Note.empty()
                                      ? "the program ended without calling exit"
                                      : Into.Note);
  Into.Functions = std::move(Figures);
  for (auto Member : Counters::figuresOf(Counted))
    Into.Total.*Member = 0;
  return Error::success();
}

Expected<CopyMeasurement> Meter::measure(const Side &Maker, size_t LevelIndex) {
  CopyMeasurement Result = {Maker.Name, Levels[LevelIndex]};
  auto Measure = [&]() -> Error {
    Modules Unoptimised, Optimised;
    for (bool Callee : {false, true}) {
      if (Callee && (Source.Lang == Language::IR || !Source.hasTwoHalves()))
        break;
      Unit U = {Source,  Callee,  Result.Level, Machine.triple(),
                Context, Scratch, nullptr,      /*WantsIR=*/true};
      Expected<Half> Built = Maker.Needs
                                 ? buildInProcess(Maker, U, LevelIndex, Result)
                                 : buildOutside(Maker, U, Result);
      if (!Built)
        return Built.takeError();
      Unoptimised.push_back(std::move(Built->Unoptimised));
      Optimised.push_back(std::move(Built->Optimised));
    }
    if (Error Problem = count(Counters::Copies, Optimised, Result))
      return Problem;
    // The optimiser inlines constructors, but never adds or drops a call.
    return count(Counters::Constructions, Unoptimised, Result);
  };
  if (Error Problem =
          handleErrors(Measure(), [&](const BuildError &E) -> Error {
            if (Source.Lang == Language::IR && Maker.MatchesClangExactly &&
                Result.Functions.empty())
              return inputError("{0}", E.getMessage());
            Result.Note = StringRef(E.getMessage()).trim();
            return Error::success();
          }))
    return Problem;
  sort(Result.Kept);
  return Result;
}

/// Gives each side of one level a row for every function, and sums the rows.
static void complete(MutableArrayRef<CopyMeasurement> Sides) {
  for (CopyMeasurement &Side : Sides)
    for (const CopyMeasurement &Other : Sides)
      for (const auto &[Name, _] : Other.Functions)
        Side.Functions.try_emplace(Name);
  for (CopyMeasurement &Side : Sides)
    for (auto &[_, Row] : Side.Functions) {
      if (Row.StackBytes)
        Side.Total.StackBytes =
            Side.Total.StackBytes.value_or(0) + *Row.StackBytes;
      for (auto Counted : {Counters::Copies, Counters::Constructions})
        for (auto Member : Counters::figuresOf(Counted))
          if (CopyFigures::Figure &Total = Side.Total.*Member)
            *Total += *(Row.*Member = (Row.*Member).value_or(0));
    }
}

Expected<std::vector<CopyMeasurement>>
measureCopies(const Program &P, ArrayRef<SideRef> Sides,
              const Platform &Machine, ArrayRef<unsigned> Levels) {
  Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  auto MeasureAll = [&](std::vector<CopyMeasurement> &All) -> Error {
    Meter Measuring(P, Machine, Levels, *Scratch);
    for (size_t Index = 0; Index < Levels.size(); ++Index) {
      for (const SideRef &Maker : Sides)
        if (Error Problem =
                Measuring.measure(*Maker, Index).moveInto(All.emplace_back()))
          return Problem;
      complete(MutableArrayRef(All).take_back(Sides.size()));
    }
    return Error::success();
  };
  Expected<Exit> End = isolate(
      [&](raw_ostream &Out) {
        Reply Answer;
        Error Problem = MeasureAll(Answer.Measurements);
        Answer.IsBadInput = Problem.isA<InputError>();
        Answer.Problem = toString(std::move(Problem));
        Out << encodeLine(Answer);
        return 0;
      },
      {.CpuSeconds = 600, .MemoryMiB = 0});
  if (!End)
    return End.takeError();
  if (!End->succeeded())
    return harnessError("measuring {0} ended with {1}\n{2}", P.Name,
                        End->describe(), End->Errors);
  Expected<Reply> Answer = decode<Reply>(End->Reply);
  if (!Answer)
    return Answer.takeError();
  if (!Answer->Problem.empty())
    return Answer->IsBadInput ? inputError("{0}", Answer->Problem)
                              : harnessError("{0}", Answer->Problem);
  return std::move(Answer->Measurements);
}

} // namespace abismith
