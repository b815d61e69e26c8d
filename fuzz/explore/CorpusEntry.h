// A case as a file of a corpus, which campaigns and libFuzzer targets share.
#pragma once

#include "oracle/support/Record.h"

namespace abismith {

/// Of corpus entries and of every other file in an output folder.
inline constexpr int64_t FormatVersion = 1;

struct CorpusEntry {
  std::string Generator;
  llvm::json::Value Case = nullptr;
  std::string Target;
  int64_t Format = FormatVersion;

  void fields(auto &&F) {
    F("format", Format), F("generator", Generator), F("case", Case);
    F("target", Target);
  }
};

} // namespace abismith
