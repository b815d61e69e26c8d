// What a call can touch, judged from the callee's body.
#pragma once

#include "lowering/copies/Access.h"

#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <unordered_map>

namespace llvm {
class Function;
class GlobalVariable;
} // namespace llvm

namespace abismith {

class CopyRules;

struct CalleeSummary {
  /// What it does through each argument.
  llvm::SmallVector<Effect, 8> Arguments;
  /// Whether it may touch more than its arguments and Globals, fail to return,
  /// or look at the address of its return slot.
  bool HasUnknownEffects = false;
  llvm::SmallVector<llvm::GlobalVariable *, 4> Globals;
};

/// Summarises each function at most once, when it is first asked for.
class Callees {
public:
  explicit Callees(const CopyRules &Rules) : Rules(Rules) {}

  /// Null if \p F is null, its body is not known, or it is being summarised.
  const CalleeSummary *summarise(llvm::Function *F);

private:
  /// These bound the stack, and the cost of each call site.
  static constexpr unsigned MaxDepth = 16;
  static constexpr unsigned MaxGlobals = 16;

  CalleeSummary scan(llvm::Function &F);

  const CopyRules &Rules;
  std::unordered_map<const llvm::Function *, std::optional<CalleeSummary>>
      Summaries;
  unsigned Depth = 0;
};

} // namespace abismith
