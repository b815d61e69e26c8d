#include "fuzz/mutate/Mutate.h"

#include "fuzz/case/Normalise.h"
#include "fuzz/case/Schema.h"
#include "fuzz/generate/Generate.h"
#include "fuzz/generate/Grammar.h"

using namespace llvm;

namespace abismith {
namespace model {

/// A case being changed, and the sources of the change.
struct Mutation {
  Case &C;
  Random &R;
  Grammar G;

  /// Any type of the case, at any depth; the result's if there is none.
  Type &anyType(bool RecordsOnly = false) {
    SmallVector<Type *> Found;
    eachSlot(C, [&](Type &Slot) {
      eachType(Slot, [&](Type &T) {
        if (!RecordsOnly || T.isRecord())
          Found.push_back(&T);
      });
    });
    return Found.empty() ? C.Result : *R.oneOf(Found);
  }

  template <typename T> void insert(std::vector<T> &Items, T Item) {
    Items.insert(Items.begin() + R.below(Items.size() + 1), std::move(Item));
  }

  /// Drops, repeats or swaps elements.
  template <typename T> void rearrange(std::vector<T> &Items) {
    if (Items.empty())
      return;
    auto One = Items.begin() + R.below(Items.size());
    switch (R.below(3)) {
    case 0:
      Items.erase(One);
      return;
    case 1:
      return insert(Items, *One);
    default:
      return std::swap(*One, R.oneOf(Items));
    }
  }

  /// Gives one flag, number or enumerator of Value another value.
  template <typename T> void tweak(T &Value) {
    unsigned Fields = 0;
    eachField<T>([&]<typename F>(StringRef, F T::*) { Fields += Atom<F>; });
    unsigned Chosen = R.below(Fields);
    eachField<T>([&]<typename F>(StringRef, F T::*Field) {
      if constexpr (Atom<F>) {
        if (Chosen-- != 0)
          return;
        F &Part = Value.*Field;
        if constexpr (std::is_enum_v<F>)
          Part = F(R.below(namesOf<F>().size()));
        else if constexpr (std::same_as<F, bool>)
          Part = !Part;
        else
          Part = R.oneOf(std::array{0u, Part + 1, Part / 2, 2 * Part, 8u, 16u});
      }
    });
  }

  void tweakAny(auto &Items) {
    if (!Items.empty())
      tweak(R.oneOf(Items));
  }
};

/// Changes to types weigh most, as types have the most to vary.
static constexpr Weighted<void (*)(Mutation &)> Strategies[] = {
    {[](Mutation &M) { M.anyType() = M.G.leaf(); }, 3},
    {[](Mutation &M) { M.anyType() = M.G.slot(); }, 2},
    {[](Mutation &M) { M.anyType() = Type(M.anyType()); }, 1},
    {[](Mutation &M) {
       Type &T = M.anyType();
       T = structOf({{T}});
     },
     1},
    {[](Mutation &M) { M.tweak(M.anyType()); }, 3},
    {[](Mutation &M) { M.tweak(M.anyType(true).Class); }, 2},
    {[](Mutation &M) { M.G.decorate(M.anyType(true)); }, 1},
    {[](Mutation &M) { M.insert(M.anyType(true).Members, M.G.member(1)); }, 3},
    {[](Mutation &M) { M.tweakAny(M.anyType(true).Members); }, 3},
    {[](Mutation &M) { M.rearrange(M.anyType(true).Members); }, 3},
    {[](Mutation &M) { M.insert(M.C.Arguments, {M.G.slot()}); }, 2},
    {[](Mutation &M) { M.rearrange(M.C.Arguments); }, 3},
    {[](Mutation &M) { M.tweakAny(M.C.Arguments); }, 1},
    {[](Mutation &M) { M.tweak(M.C); }, 2},
    {[](Mutation &M) { M.tweak(M.C.Callee); }, 2},
    {[](Mutation &M) { M.tweak(M.C.Caller); }, 2},
    {[](Mutation &M) { M.G.scenario(M.C); }, 1},
};

static void crossTypes(Case &C, const Case &Donor, Random &R) {
  auto AnySlot = [&](auto &From) -> auto & {
    unsigned Index = R.below(From.Arguments.size() + 1);
    return Index ? From.Arguments[Index - 1].Ty : From.Result;
  };
  const Type &Gift = AnySlot(Donor);
  AnySlot(C) = Gift;
}

/// Whether C is a case of the plain profile, but for its size.
static bool isPlain(const Case &C) {
  auto IsFancy = [](const Type &T) {
    if (T.Is == Kind::Scalar)
      return !is_contained(odds::PlainScalars, T.Element);
    Type Stripped = structOf({});
    for (const Member &M : T.Members)
      Stripped.Members.push_back({M.Ty});
    return T != Stripped || T.Members.empty();
  };
  return C.Tabled && C.Lang == Dialect::C && !C.Arguments.empty() &&
         !anySlot(C, [&](const Type &T) { return anyType(T, IsFancy); });
}

/// Mutants are fed back, and would otherwise grow without end.
constexpr unsigned MaxLeaves = 64;

/// Tries Change until it gives a new case that the policy admits, or else
/// starts afresh.
static Case evolve(const Case &From, Random &R, const Policy &P,
                   function_ref<void(Case &)> Change) {
  constexpr unsigned MaxAttempts = 24;
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    Case C = From;
    Change(C);
    C.Target = P.Target;
    normalise(C);
    if (C != From && leafCount(C) <= MaxLeaves && P.admits(C) &&
        (P.Kind == Profile::All || isPlain(C)))
      return C;
  }
  return generate(R.next(), 0, P);
}

} // namespace model

Case mutate(const Case &C, Random &R, const Policy &P) {
  using namespace model;
  return evolve(C, R, P, [&](Case &Mutant) {
    Mutation M{Mutant, R, Grammar(R, P)};
    for (unsigned Left = R.between(1, 2); Left--;)
      R.pick(Strategies)(M);
  });
}

Case crossover(const Case &A, const Case &B, Random &R, const Policy &P) {
  using namespace model;
  return evolve(A, R, P, [&](Case &Child) {
    Child.Lang = std::max(A.Lang, B.Lang);
    switch (R.below(4)) {
    case 0:
      Child.Callee = B.Callee;
      Child.Via = B.Via;
      break;
    case 1:
      Child.Caller = B.Caller;
      break;
    case 2:
      Child.Arguments = B.Arguments;
      break;
    default:
      crossTypes(Child, B, R);
    }
  });
}

} // namespace abismith
