// The figures that the HTML report draws.
#pragma once

#include "harness/history/History.h"

namespace abismith {

struct Chart {
  /// How templates/page.js draws it.
  enum Shape { Lines, Bars, TrendLines, TrendStack };
  friend constexpr auto namesOf(Shape) {
    return std::array{"lines", "bars", "trend-lines", "trend-stack"};
  }

  struct Series {
    std::string Name;
    /// Each is a position on the x axis and a value.
    std::vector<std::array<double, 2>> Points;
    void fields(auto &&F) { F("name", Name), F("points", Points); }
  };

  Shape Kind;
  std::string Title;
  /// What the values are.
  std::string Note;
  /// The names of positions 0, 1 and so on. Without them, x is in seconds.
  std::vector<std::string> Labels;
  std::vector<Series> Lists;

  void fields(auto &&F) {
    F("kind", Kind), F("title", Title), F("note", Note);
    F("labels", Labels), F("series", Lists);
  }
};

/// Only those that have something to show.
std::vector<Chart> makeCharts(const History &H);

} // namespace abismith
