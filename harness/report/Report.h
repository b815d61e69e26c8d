// The state of an output folder, for people and for CI. docs/reports.md says
// what each format holds.
#pragma once

#include "harness/history/History.h"

namespace abismith {

enum class ReportFormat { Html, Markdown, JUnit, Json };
constexpr auto namesOf(ReportFormat) {
  return std::array{"html", "markdown", "junit", "json"};
}

std::string renderReport(const History &H, ReportFormat Format);

} // namespace abismith
