#include "fuzz/generate/Generate.h"

#include "fuzz/case/Layout.h"
#include "fuzz/case/Normalise.h"
#include "fuzz/generate/Grammar.h"
#include "fuzz/shrink/Shrink.h"
#include "oracle/support/Errors.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace abismith {
using namespace model;

static model::Type plainStruct(Random &R, unsigned Depth) {
  model::Type T = structOf({});
  T.Members.resize(R.between(1, odds::PlainMaxMembers));
  for (Member &M : T.Members)
    M.Ty = Depth < 2 && R.chance(odds::PlainNested)
               ? plainStruct(R, Depth + 1)
               : scalarType(R.oneOf(odds::PlainScalars));
  return T;
}

/// Pool identifies the structs that neighbouring cases share.
static Case plainCase(Random &R, uint64_t Pool, const Policy &P) {
  auto Draw = [&] {
    if (!R.chance(odds::PlainStruct))
      return scalarType(R.oneOf(odds::PlainScalars));
    Random Shared(Pool, R.below(odds::PoolSize));
    return plainStruct(Shared, 0);
  };
  Case C{.Target = P.Target, .Tabled = P.Allowed.has(Feature::Tabled)};
  // The few signatures that are smaller than this would soon repeat.
  while (leafCount(C) < 5) {
    C.Result = P.Allowed.has(Feature::Returns) ? Draw() : model::Type();
    C.Arguments.resize(P.Allowed.has(Feature::Arguments)
                           ? R.between(1, odds::PlainMaxArguments)
                           : 0);
    for (model::Argument &A : C.Arguments)
      A.Ty = Draw();
    if (C.Arguments.empty())
      break;
  }
  return C;
}

/// Draws until the policy admits a case. The grammar heeds the policy where it
/// can, so the usual number of attempts is one.
static std::optional<Case> search(uint64_t Seed, uint64_t Index,
                                  const Policy &P) {
  constexpr unsigned MaxAttempts = 20000;
  Random R(Seed, Index);
  uint64_t Pool = Random(~Seed, Index / odds::PoolSpan).next();
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    Case C = P.Kind == Profile::Plain ? plainCase(R, Pool, P)
                                      : Grammar(R, P).wholeCase();
    normalise(C);
    if (P.admits(C))
      return C;
  }
  return std::nullopt;
}

Case generate(uint64_t Seed, uint64_t Index, const Policy &P) {
  if (std::optional<Case> C = search(Seed, Index, P))
    return std::move(*C);
  // checkPolicy has seen this one succeed.
  return search(0, 0, P).value_or(Case{.Target = P.Target});
}

/// Whether the target can have F at all, which saves a search in vain.
static bool canHave(Arch Target, Feature F) {
  for (auto [S, Weight] : odds::Scalars)
    if (featureOf(S) == F && !hasScalar(Target, S))
      return false;
  return Target == Arch::X86_64 ||
         (F != Feature::TargetAVX && F != Feature::CallShimmed &&
          F != Feature::HugeBitInt);
}

std::optional<Case> exampleOf(Feature F, const Policy &P) {
  if (!P.Allowed.has(F) || !canHave(P.Target, F))
    return std::nullopt;
  Policy Wanted{Profile::All, P.Target, P.Allowed, {F}};
  std::optional<Case> Example = search(0, 0, Wanted);
  while (Example) {
    std::vector<Case> Smaller = shrink(*Example);
    auto Next =
        find_if(Smaller, [&](const Case &C) { return Wanted.admits(C); });
    if (Next == Smaller.end())
      break;
    Example = std::move(*Next);
  }
  return Example;
}

bool Policy::admits(const Case &C) const {
  if (C.Target != Target)
    return false;
  if (Allowed == FeatureSet::all() && Required.empty())
    return true;
  FeatureSet Has = featuresOf(C);
  return Allowed.hasAll(Has) && (Required.empty() || Has.hasAny(Required));
}

Expected<Arch> archOfTriple(StringRef Name) {
  switch (Triple(Name).getArch()) {
  case Triple::x86_64:
    return Arch::X86_64;
  case Triple::aarch64:
    return Arch::AArch64;
  case Triple::riscv64:
    return Arch::RISCV64;
  case Triple::x86:
    return Arch::I686;
  default:
    return inputError(
        "cannot generate cases for '{0}'; the targets are x86_64, "
        "aarch64, riscv64 and i686",
        Name);
  }
}

Error checkPolicy(const Policy &P) {
  if (search(0, 0, P))
    return Error::success();
  if (P.Required.empty())
    return inputError("every case has one of the excluded features");
  return inputError("no case can have {0}, given the profile, the target and "
                    "the excluded features",
                    join(map_to_vector(P.Required.list(), nameOf), " or "));
}

} // namespace abismith
