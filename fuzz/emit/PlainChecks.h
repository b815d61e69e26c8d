// The checks of a reproducer, which needs no runtime.
#pragma once

#include "fuzz/emit/Checks.h"

#include <set>

namespace abismith::emit {

class PlainChecks final : public Checks {
public:
  void expect(Code &Out, Concern Of, llvm::ArrayRef<Fact> All) override;
  std::string use(Helper Which) override;
  std::string report(Event E) override;
  void openRounds(Code &Out) override;
  bool coversStartUp() const override { return true; }

  /// Each writes what the checks so far have used: for both halves, for the
  /// callee's and for the caller's.
  void writeDeclarations(Code &Out) const;
  void writeCalleeSupport(Code &Out) const;
  void writeCallerSupport(Code &Out) const;
  /// An expression that is 0 when all went well.
  llvm::StringRef verdict() const;

private:
  std::string variables(bool Define) const;

  std::set<Helper> Used;
  bool Ledger = false;
  bool Widens = false;
};

} // namespace abismith::emit
