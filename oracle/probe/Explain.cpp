#include "oracle/probe/Explain.h"

#include "oracle/build/Build.h"
#include "oracle/probe/ProbeSource.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
namespace {

constexpr const char *DriverSource =
#include "embedded/oracle/probe/Driver.c.inc"
    ;

/// What one side's probes printed, by key.
using Readings = StringMap<std::string>;

Expected<Readings> takeReadings(const Setup &S, const Build &B, Role R) {
  std::vector<std::string> Inputs = B.objects(R, R, S.Levels[0]);
  if (Error Problem = S.Machine->supportObject("probe", DriverSource)
                          .moveInto(Inputs.emplace_back()))
    return Problem;
  append_range(Inputs, S.side(R).Libraries);
  std::string Executable = B.Folder / "probe";
  Expected<Exit> End =
      S.Machine->link(Inputs, B.Source.Lang, B.Source.Flags, Executable);
  if (End && End->succeeded())
    End = S.Machine->run(Executable, {.CpuSeconds = 5, .MemoryMiB = 0});
  if (!End)
    return End.takeError();
  if (!End->succeeded())
    return harnessError("{0}", End->Errors);
  Readings All;
  for (StringRef Line : split(End->Output, '\n'))
    All[Line.split('\t').first] = Line.split('\t').second.trim();
  return All;
}

/// Where one side looks for one value.
class Route {
public:
  Route(StringRef Reading, const BitVector &Data) : Data(Data) {
    if (Reading.consume_front("@")) {
      Pointer =
          Reading.starts_with("stack") ? Reading : Reading.split('+').first;
      return;
    }
    SmallVector<StringRef> Bytes;
    Reading.split(Bytes, ' ');
    for (auto [Index, Text] : enumerate(Bytes)) {
      auto [Name, Offset] = Text.split('+');
      Place P{Name, Index};
      if (Index < Data.size() && Data[Index] && to_integer(Offset, P.Offset))
        Places.push_back(P);
    }
  }

  bool operator==(const Route &Other) const {
    return Pointer == Other.Pointer && Places == Other.Places;
  }
  bool isByAddress() const { return !Pointer.empty(); }
  bool isUnknown() const {
    return !isByAddress() && Places.empty() && Data.any();
  }

  /// "r9 and stack+0..7".
  std::string describe() const {
    if (isByAddress())
      return ("memory at the address in " + Pointer).str();
    std::vector<std::string> Runs;
    for (ArrayRef<Place> Rest = Places; !Rest.empty();) {
      Place First = Rest.front();
      ArrayRef<Place> Run = Rest.take_while([&](const Place &P) {
        return P.Name == First.Name &&
               P.Offset - First.Offset == P.Byte - First.Byte;
      });
      std::string Name = nameRun(First, Run.back());
      if (!Runs.empty() && StringRef(Runs.back()).starts_with(Name))
        Runs.back() = Name + " (spread out)";
      else
        Runs.push_back(Name);
      Rest = Rest.drop_front(Run.size());
    }
    return Runs.empty() ? "nothing" : join(Runs, " and ");
  }

  /// The first run of bytes that hold data and do not travel.
  std::optional<std::pair<int, int>> lostBytes() const {
    BitVector Lost = Data;
    for (const Place &P : Places)
      Lost.reset(P.Byte);
    if (isByAddress() || Places.empty() || Lost.none())
      return std::nullopt;
    int First = Lost.find_first(), End = Lost.find_next_unset(First);
    return std::pair(First, (End < 0 ? int(Lost.size()) : End) - 1);
  }

private:
  struct Place {
    StringRef Name;
    /// In the value, and in the register or the stack.
    size_t Byte = 0, Offset = 0;
    bool operator==(const Place &) const = default;
  };

  static std::string nameRun(const Place &First, const Place &Last) {
    StringRef Name = First.Name;
    if (Name == "stack")
      return formatv("stack+{0}..{1}", First.Offset, Last.Offset);
    if (Last.Offset >= 16 && Name.consume_front("x"))
      return ((Last.Offset >= 32 ? "z" : "y") + Name).str();
    return Name.str();
  }

  const BitVector &Data;
  StringRef Pointer;
  std::vector<Place> Places;
};

class Explainer {
public:
  Explainer(const Crossings &Found, const Readings &Reference,
            const Readings &Subject)
      : Found(Found), Reference(Reference), Subject(Subject) {}

  std::vector<std::string> run() {
    // Where layouts differ, the bytes of one side mean nothing to the other.
    for (auto [R, Record] : enumerate(Found.Records))
      if (compareLayout(R, Record); !Lines.empty())
        return Lines;
    for (auto [F, C] : enumerate(Found.Functions))
      compareFunction(F, C);
    constexpr size_t MaxLines = 4;
    Lines.resize(std::min(Lines.size(), MaxLines));
    return Lines;
  }

private:
  /// Both sides' readings, if both have one.
  std::optional<std::pair<StringRef, StringRef>> both(const Twine &Key) const {
    auto Theirs = Reference.find(Key.str()), Ours = Subject.find(Key.str());
    if (Theirs == Reference.end() || Ours == Subject.end())
      return std::nullopt;
    return std::pair<StringRef, StringRef>(Theirs->second, Ours->second);
  }

  void compareLayout(size_t R, const CrossingRecord &Record) {
    auto Compare = [&](const Twine &Key, const Twine &What) {
      if (auto Values = both(Key); Values && Values->first != Values->second)
        Lines.push_back(formatv(
            "layout of {0}: {1} is {2} for the reference, {3} for the subject",
            Record.Spelling, What, Values->first, Values->second));
    };
    for (const auto &[Name, IsBitField] : Record.Fields)
      if (Lines.empty())
        Compare((IsBitField ? "bit " : "offset ") + Twine(R) + " " + Name,
                (IsBitField ? "bit offset of " : "offset of ") + Name);
    Compare("size " + Twine(R), "size");
    Compare("alignment " + Twine(R), "alignment");
  }

  /// Returns whether the sides differ.
  bool compareValue(const Twine &Key, const std::string &Label,
                    const CrossingValue &V, bool IsResult) {
    auto Values = both(Key);
    if (!Values)
      return false;
    Route Theirs(Values->first, V.Data), Ours(Values->second, V.Data);
    // The probe cannot fill every register that a result might be in.
    if (IsResult && (Theirs.isUnknown() || Ours.isUnknown()))
      return false;
    if (Theirs == Ours) {
      if (auto Lost = Ours.lostBytes(); Lost && V.IsRecord)
        Lines.push_back(formatv("{0}: both read {1}, and neither reads bytes "
                                "{2}..{3}",
                                Label, Ours.describe(), Lost->first,
                                Lost->second));
      return false;
    }
    auto Describe = [](const Route &R) {
      auto Lost = R.lostBytes();
      return R.describe() + (Lost ? formatv(", without bytes {0}..{1}",
                                            Lost->first, Lost->second)
                                        .str()
                                  : "");
    };
    if (Describe(Theirs) == Describe(Ours))
      Lines.push_back(formatv("{0}: both read {1}, but arrange the bytes "
                              "differently",
                              Label, Describe(Ours)));
    else
      Lines.push_back(formatv("{0}: reference reads {1}; subject reads {2}",
                              Label, Describe(Theirs), Describe(Ours)));
    return !IsResult || Theirs.isByAddress() != Ours.isByAddress();
  }

  void compareExtension(const Twine &Suffix, const std::string &Label) {
    auto Trusts = both("trusts " + Suffix), Dirty = both("dirty " + Suffix);
    auto Say = [&](StringRef Relies, StringRef Leaves, Role Callee,
                   Role Caller) {
      if (Relies == "1" && Leaves == "1")
        Lines.push_back(formatv("{0}: {1} relies on its being extended to 32 "
                                "bits; {2} leaves the upper bits dirty",
                                Label, spell(Callee), spell(Caller)));
    };
    if (!Trusts || !Dirty)
      return;
    Say(Trusts->first, Dirty->second, Role::Reference, Role::Subject);
    Say(Trusts->second, Dirty->first, Role::Subject, Role::Reference);
  }

  /// Stops at the first difference that shifts what follows.
  void compareFunction(size_t F, const Crossing &C) {
    std::string Of = Found.Functions.size() > 1 ? C.Name + ", " : "";
    if (C.Result &&
        compareValue("result " + Twine(F),
                     formatv("{0}result ({1})", Of, C.Result->Spelling),
                     *C.Result, /*IsResult=*/true))
      return;
    for (auto [A, V] : enumerate(C.Arguments)) {
      std::string Label = formatv("{0}arg {1} ({2})", Of, A, V.Spelling);
      std::string Suffix = formatv("{0} {1}", F, A);
      if (compareValue("argument " + Suffix, Label, V, /*IsResult=*/false))
        return;
      compareExtension(Suffix, Label);
    }
  }

  const Crossings &Found;
  const Readings &Reference, &Subject;
  std::vector<std::string> Lines;
};

Expected<std::vector<std::string>> probe(const Setup &S, Program P) {
  Program Whole = P;
  Whole.addFlags(S.Flags);
  Expected<Crossings> Found = findCrossings(Whole, S.Machine->triple());
  if (!Found)
    return Found.takeError();
  Expected<Build> B = buildProgram(S, addProbes(std::move(P), *Found));
  if (!B)
    return B.takeError();
  if (B->Result.Result != Outcome::Agree)
    return harnessError("the probes do not build: {0}", B->Result.Note);
  Readings Reference, Subject;
  if (Error Problem =
          joinErrors(takeReadings(S, *B, Role::Reference).moveInto(Reference),
                     takeReadings(S, *B, Role::Subject).moveInto(Subject)))
    return Problem;
  return Explainer(*Found, Reference, Subject).run();
}

} // namespace

std::vector<std::string> explain(const Setup &S, const Program &P,
                                 const Verdict &V) {
  if (!V.failed() || V.Failures.front().isBuild() || P.Lang == Language::IR ||
      !P.hasTwoHalves())
    return {};
  Setup AtLevel = S;
  AtLevel.WantsForeignIR = false;
  AtLevel.Levels = {V.Failures.front().Level};
  return expectedToOptional(probe(AtLevel, P))
      .value_or(std::vector<std::string>());
}

} // namespace abismith
