#include "harness/history/Scores.h"

#include "oracle/copies/Copies.h"
#include "oracle/support/Errors.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace abismith {
namespace {

struct CopiesOutput {
  struct File {
    std::string Name;
    std::vector<CopyMeasurement> Measurements;
    void fields(auto &&F) { F("file", Name), F("measurements", Measurements); }
  };
  std::vector<File> Files;
  void fields(auto &&F) { F("files", Files); }
};

struct BenchmarkOutput {
  struct Repetition {
    std::string Name, Kind;
    /// Clang's time over the side's. A side that was skipped has none.
    double Speedup = 0;
    void fields(auto &&F) {
      F("run_name", Name), F("run_type", Kind), F("ratio", Speedup);
    }
  };
  std::vector<Repetition> Rows;
  void fields(auto &&F) { F("benchmarks", Rows); }
};

/// By workload and side.
using Samples =
    std::map<std::pair<std::string, std::string>, std::vector<double>>;

template <typename T> Expected<T> readOutput(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  Expected<T> Output = decode<T>(*Text);
  if (!Output)
    return inputError("{0}: {1}", Path, toString(Output.takeError()));
  return Output;
}

void addRatios(const BenchmarkOutput &Output, Samples &Ratios) {
  // A side's name may hold slashes.
  Regex Pattern("^GeneratedCode/([^/]+)/(.+)/([0-9]+)/manual_time$");
  SmallVector<StringRef, 4> Parts;
  for (const BenchmarkOutput::Repetition &Row : Output.Rows)
    if (Row.Kind == "iteration" && Row.Speedup > 0 &&
        Pattern.match(Row.Name, &Parts))
      Ratios[{(Parts[1] + "/" + Parts[3]).str(), Parts[2].str()}].push_back(
          1 / Row.Speedup);
}

} // namespace

Expected<std::vector<Score>> readCopies(StringRef Path) {
  auto Output = readOutput<CopiesOutput>(Path);
  if (!Output)
    return Output.takeError();
  std::vector<Score> Scores;
  for (const CopiesOutput::File &File : Output->Files)
    for (const CopyMeasurement &M : File.Measurements)
      if (M.Level == File.Measurements.back().Level && M.Total.Bytes) {
        double Bytes = *M.Total.Bytes;
        Scores.push_back({sys::path::filename(File.Name).str(), M.Side, Bytes,
                          Bytes, Bytes});
      }
  if (Scores.empty())
    return inputError("{0} holds no counts of copies", Path);
  return Scores;
}

Expected<std::vector<Score>> readTimings(ArrayRef<std::string> Paths) {
  Samples Ratios;
  for (StringRef Path : Paths) {
    auto Output = readOutput<BenchmarkOutput>(Path);
    if (!Output)
      return Output.takeError();
    addRatios(*Output, Ratios);
  }
  if (Ratios.empty())
    return inputError("{0} holds no GeneratedCode benchmark",
                      join(Paths, ", "));

  constexpr size_t MinRepetitions = 5;
  std::vector<Score> Scores;
  for (auto &[Key, Values] : Ratios) {
    size_t Count = Values.size();
    if (Count < MinRepetitions)
      return inputError("{0} on {1} has {2} of the {3} repetitions that "
                        "it takes to tell a change from noise",
                        Key.first, Key.second, Count, MinRepetitions);
    sort(Values);
    Scores.push_back({Key.first, Key.second, Values[Count / 2],
                      Values[Count / 4], Values[Count - 1 - Count / 4]});
  }
  return Scores;
}

} // namespace abismith
