// Counts copies or constructions while a program runs.
#pragma once

#include "oracle/copies/Copies.h"

namespace abismith {

/// The counters of one module: two for each function.
class Counters {
public:
  enum What { Copies, Constructions };
  using Pair = std::array<CopyFigures::Figure CopyFigures::*, 2>;
  static Pair figuresOf(What Counted);

  /// Makes \p M count, and write its counts to \p Path when the program exits.
  Counters(llvm::Module &M, What Counted, std::string Path);

  /// Whether the module has nothing to count, so that it need not run.
  bool empty() const { return Functions.empty(); }

  /// Adds the counts of the run that has ended. False if it wrote none.
  bool addTo(FiguresByFunction &Figures) const;

private:
  What Counted;
  std::string Path;
  std::vector<std::string> Functions;
};

} // namespace abismith
