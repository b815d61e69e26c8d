// Runs a program on several sides and counts what each copies. docs/copies.md
// gives the method for each figure.
#pragma once

#include "oracle/run/Platform.h"
#include "oracle/sides/Side.h"
#include "oracle/support/Record.h"

namespace abismith {

/// A figure that cannot be had for a side is empty.
struct CopyFigures {
  using Figure = std::optional<uint64_t>;

  /// Executed `memcpy`, `memmove` and `byval` copies, after optimisation.
  Figure Copies, Bytes;
  /// Executed calls of copy and move constructors.
  Figure CopyConstructions, MoveConstructions;
  /// The size of the frame; in a total, of all frames.
  Figure StackBytes;

  void fields(auto &&F) {
    F("copies", Copies), F("bytes", Bytes);
    F("copy_constructions", CopyConstructions);
    F("move_constructions", MoveConstructions), F("stack_bytes", StackBytes);
  }
};

/// By symbol name.
using FiguresByFunction = std::map<std::string, CopyFigures>;

struct KeptCopy {
  std::string File;
  /// Zero in IR that has no debug info.
  unsigned Line = 0;
  std::string Function;
  uint64_t Bytes = 0;
  std::string Reason;

  auto operator<=>(const KeptCopy &) const = default;
  void fields(auto &&F) {
    F("file", File), F("line", Line), F("function", Function);
    F("bytes", Bytes), F("reason", Reason);
  }
};

/// One side at one optimisation level, with both halves built by that side.
struct CopyMeasurement {
  std::string Side;
  unsigned Level = 0;
  /// Every side lists every function that any side has at this level.
  FiguresByFunction Functions;
  CopyFigures Total;
  /// What the built-in lowering left to the optimiser, and why.
  std::vector<KeptCopy> Kept;
  /// Why figures are missing, or that the program failed.
  std::string Note;

  void fields(auto &&F) {
    F("side", Side), F("opt", Level), F("functions", Functions);
    F("total", Total), F("kept", Kept), F("note", Note);
  }
};

/// One measurement for each level and, within it, each side. A program that
/// clang refuses is an InputError; a side's own failure is only its Note.
llvm::Expected<std::vector<CopyMeasurement>>
measureCopies(const Program &P, llvm::ArrayRef<SideRef> Sides,
              const Platform &Machine, llvm::ArrayRef<unsigned> Levels);

} // namespace abismith
