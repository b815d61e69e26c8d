// Links and runs the pairings of a build.
#pragma once

#include "oracle/build/Build.h"
#include "oracle/run/Jit.h"

namespace abismith {

struct Pairing {
  Role Caller;
  Role Callee;
  unsigned Level;

  bool isOnlyOf(Role R) const { return Caller == R && Callee == R; }
  Failure failure(FailureKind Kind, llvm::StringRef Where,
                  llvm::StringRef Expected, llvm::StringRef Actual) const {
    return {Kind,        Caller,         Callee,      Level,
            Where.str(), Expected.str(), Actual.str()};
  }
};

struct Run {
  /// The linker's complaint, if there was nothing to run.
  std::optional<std::string> LinkError;
  Exit End;
};

/// Four for each level, or two for a program with one half. Those of the
/// reference alone come first. A focus leaves one, or none.
std::vector<Pairing> pairingsOf(const Setup &S, const Build &B);

class PairingRunner {
public:
  /// A \p Batch is generated code, which the runtime drives.
  PairingRunner(const Setup &S, const Build &B, bool Batch)
      : S(S), B(B), Batch(Batch) {}

  /// Where the sides made the same bytes, an earlier result stands.
  llvm::Expected<Run> run(const Pairing &P);
  llvm::Expected<Run> runAgain(const Pairing &P);

  /// For a program that is no batch. JudgeOptions has their meanings. Only the
  /// JIT keeps to a fraction of a second.
  bool AllowJit = false;
  double ReferenceSeconds = 10, SubjectSeconds = 10;

private:
  bool canUseJit() const;
  llvm::Expected<Run> runInJit(llvm::ArrayRef<Jit::Image> Objects,
                               double Seconds);
  llvm::Expected<Run> linkAndRun(std::vector<std::string> Paths,
                                 double Seconds);

  const Setup &S;
  const Build &B;
  bool Batch;
  std::map<std::vector<Jit::Image>, Run> Results;
};

} // namespace abismith
