// Subjects against ABI features.
#pragma once

#include "harness/history/History.h"

namespace abismith {

/// Where several hold, the later one is shown.
enum class Support { Untested, Agrees, Unsupported, Known, Fails };
constexpr auto namesOf(Support) {
  return std::array{"untested", "agrees", "unsupported", "known", "fails"};
}

struct FeatureTable {
  struct Cell {
    /// A feature fails when a finding needs it.
    Support State = Support::Untested;
    /// Executed cases that had it.
    uint64_t Cases = 0;
    void fields(auto &&F) { F("state", State), F("cases", Cases); }
  };

  /// Those that ran most recently, each as of its own last round.
  std::vector<std::string> Subjects;
  /// For each feature, a cell for each subject.
  std::map<std::string, std::vector<Cell>> Rows;

  static FeatureTable of(const History &H);
  void fields(auto &&F) { F("subjects", Subjects), F("rows", Rows); }
};

} // namespace abismith
