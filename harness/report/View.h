// A history in the words and the shape that the templates need.
#pragma once

#include "harness/history/History.h"

namespace abismith {

struct ViewLimits {
  /// Further findings are only counted.
  size_t Findings;
  /// Longer text is cut, with a note.
  size_t SourceBytes;
};

llvm::json::Object makeView(const History &H, ViewLimits Limits);

/// "2031-05-17 02:00", in UTC.
std::string dateOf(double SecondsSince1970);

} // namespace abismith
