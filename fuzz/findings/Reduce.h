// Reduction of any kind of case, to a fixpoint.
#pragma once

#include "fuzz/findings/Finding.h"

namespace abismith {

/// Whether \p Candidate fails as \p Original does. Wrong code may turn from a
/// bad value into a crash as it shrinks, but not into a mere signature.
inline bool failsAlike(const Verdict &Original, const Verdict &Candidate) {
  if (Original.Result != Candidate.Result || !Original.failed())
    return Original.Result == Candidate.Result;
  const Failure &A = Original.Failures.front(), &B = Candidate.Failures.front();
  return Original.Blamed == Candidate.Blamed &&
         (A.isRun() ? B.isRun() : A.Kind == B.Kind);
}

/// The position of the first of \p Candidates that fails as \p Seen does, which
/// then takes its place.
inline std::optional<size_t>
takeFirstAlike(Verdict &Seen, llvm::ArrayRef<Verdict> Candidates) {
  for (auto [Index, V] : llvm::enumerate(Candidates))
    if (failsAlike(Seen, V)) {
      Seen = V;
      return Index;
    }
  return std::nullopt;
}

/// The sides at the one level that shows the failure \p V. A fault of the
/// reference's may need another level to show what is right, so it keeps all.
Setup narrowedTo(const Setup &S, const Verdict &V);

/// The sides at that level, doing only the work that shows the first failure of
/// \p V, or its refusal.
Setup focusedOn(const Setup &S, const Verdict &V);

/// What tells one crash of a compiler or linker from another: the words of its
/// message, without names and numbers. It is empty for other failures.
std::string gistOf(const Failure &F);

/// Replaces \p Smallest by the first of its simpler forms that still fails,
/// until none does. \p Shrink lists those forms, boldest first. \p FirstFailing
/// judges several at once, since a batch costs little more than one case, and
/// returns the index of the first that fails, if any.
template <typename T, typename ShrinkFn, typename JudgeFn>
llvm::Expected<T> reduceToFixpoint(T Smallest, ShrinkFn Shrink,
                                   JudgeFn FirstFailing) {
  constexpr size_t FirstBatch = 12;
  std::vector<T> Candidates = Shrink(Smallest);
  for (size_t Next = 0, Size = FirstBatch; Next < Candidates.size();) {
    auto Batch = llvm::ArrayRef(Candidates).drop_front(Next).take_front(Size);
    llvm::Expected<std::optional<size_t>> Found = FirstFailing(Batch);
    if (!Found)
      return Found.takeError();
    if (*Found) {
      Smallest = Batch[**Found];
      Candidates = Shrink(Smallest);
      Next = 0;
      Size = FirstBatch;
    } else {
      Next += Size;
      Size *= 2;
    }
  }
  return Smallest;
}

} // namespace abismith
