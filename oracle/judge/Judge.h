// The oracle's two entry points: a whole program, and a batch of cases.
#pragma once

#include "oracle/build/Build.h"

namespace abismith {

struct ProgramVerdict : Verdict {
  BuildCounts Counts;
  /// How reference-calls-reference ended at the first level, if it ran.
  std::optional<Exit> Model;
};

struct JudgeOptions {
  /// The program has no expectations, but only one right behaviour. Every
  /// pairing at every level must behave as ProgramVerdict::Model.
  bool Deterministic = false;
  /// It is C that ends by returning from `main`, which the JIT can run.
  bool AllowJit = false;
  /// CPU time for a run of the reference alone, and for any other.
  double ReferenceSeconds = 10, SubjectSeconds = 10;
};

/// A program with two halves, or one in value form, must exit with status 0 in
/// every pairing. Any other must behave as it does under the reference. One
/// without `main` is judged by its signatures alone.
llvm::Expected<ProgramVerdict> judgeProgram(const Setup &S, const Program &P,
                                            const JudgeOptions &Options = {});

/// Writes the cases with the given numbers, in that order, as one two-half
/// program for oracle/runtime. What belongs to the one at position N has names
/// that start with `cN_` and lines in the file "caseN".
using BatchWriter = llvm::function_ref<Program(llvm::ArrayRef<unsigned>)>;

/// The position, below \p Count, of the case that a function belongs to. Its
/// name may be mangled.
std::optional<unsigned> ownerOf(llvm::StringRef Function, size_t Count);

struct BatchVerdict {
  std::vector<Verdict> Cases;
  BuildCounts Counts;
};

/// Judges cases 0 to \p Count - 1. A case that cannot be built, or that crashes
/// or hangs, costs no other case its verdict.
llvm::Expected<BatchVerdict> judgeBatch(const Setup &S, unsigned Count,
                                        BatchWriter Write);

} // namespace abismith
