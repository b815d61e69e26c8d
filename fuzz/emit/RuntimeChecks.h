// The checks of a batch, which call oracle/runtime.
#pragma once

#include "fuzz/emit/Checks.h"

namespace abismith::emit {

class RuntimeChecks : public Checks {
public:
  /// The runtime's interface, as C declarations.
  static llvm::StringRef declarations();

  void expect(Code &Out, Concern Of, llvm::ArrayRef<Fact> All) override;
  std::string use(Helper Which) override;
  std::string report(Event E) override;
  void openRounds(Code &Out) override;
  bool coversStartUp() const override { return false; }
};

} // namespace abismith::emit
