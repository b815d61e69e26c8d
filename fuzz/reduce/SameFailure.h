// The test that a smaller form of a failing program must pass.
#pragma once

#include "fuzz/reduce/Inspect.h"
#include "oracle/judge/Judge.h"

namespace abismith {

class SameFailure {
public:
  /// \p Seen is the failed verdict on \p Original under \p How. \p Controls are
  /// lowerings that can vouch for value form, which has no reference. It is an
  /// InputError if the program passes nowhere, since any program that merely
  /// fails would then do.
  static llvm::Expected<SameFailure>
  create(const Setup &S, const Program &Original, const ProgramVerdict &Seen,
         const JudgeOptions &How, llvm::ArrayRef<SideRef> Controls);

  /// Whether \p Candidate fails with the same kind and blame, in the same
  /// pairings, and draws no complaint that the original did not.
  llvm::Expected<bool> holdsFor(const Program &Candidate) const;

  /// The complaints that the original draws, which therefore stop nothing.
  const Complaints &tolerated() const { return Tolerated; }

private:
  SameFailure(Setup Sides, ProgramVerdict Wanted, const JudgeOptions &How)
      : Sides(std::move(Sides)), Wanted(std::move(Wanted)), How(How) {}

  llvm::Expected<bool> passesUnderControl(const Program &P) const;
  llvm::Error findWitness(const Setup &S, const Program &Original,
                          llvm::ArrayRef<SideRef> Controls);
  llvm::Expected<bool> isTolerated(llvm::Expected<Complaints> Found) const;

  Setup Sides;
  ProgramVerdict Wanted;
  JudgeOptions How;
  bool TwoHalves = false;
  /// Whether the failure shows in a run.
  bool Runs = false;
  std::optional<Setup> Control;
  Complaints Tolerated;
};

} // namespace abismith
