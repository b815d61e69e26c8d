#include "fuzz/shrink/Edits.h"

#include "fuzz/case/Layout.h"
#include "fuzz/case/Normalise.h"
#include "fuzz/case/Schema.h"
#include "fuzz/case/Traits.h"

using namespace llvm;

namespace abismith::model {

/// Yields a copy of Value after Change has had its way.
template <typename T, typename Fn>
static void edited(const T &Value, Yield<T> Out, Fn &&Change) {
  T Copy = Value;
  Change(Copy);
  Out(std::move(Copy));
}

/// Values nearer to the default.
template <typename T> static SmallVector<T> lowerValues(T Value) {
  unsigned Number = unsigned(Value);
  SmallVector<unsigned> Lower = {0, 1, 2};
  if constexpr (std::same_as<T, unsigned>)
    Lower.append({Number / 2, bit_floor(Number), Number - 1});
  if constexpr (std::same_as<T, Scalar>)
    Lower.append({unsigned(Scalar::Short), unsigned(Scalar::Double),
                  unsigned(Scalar::Float), Number - 1});
  if constexpr (std::same_as<T, Destination>)
    Lower.push_back(unsigned(Destination::Assigned));
  if constexpr (std::same_as<T, Exit>)
    Lower.push_back(unsigned(Exit::Local));
  SmallVector<T> Values;
  for (unsigned Candidate : Lower)
    if (Candidate < Number && !is_contained(Values, T(Candidate)))
      Values.push_back(T(Candidate));
  return Values;
}

static void editType(const Type &T, Yield<Type> Out);

/// Lowers each field in turn, and drops each element of each list.
template <typename T> static void editFields(const T &Value, Yield<T> Out) {
  eachField<T>([&]<typename F>(StringRef, F T::*Field) {
    const F &Old = Value.*Field;
    auto Set = [&](F New) {
      edited(Value, Out, [&](T &Copy) { Copy.*Field = std::move(New); });
    };
    if constexpr (std::same_as<F, Arch> || std::same_as<F, Kind>) {
      return;
    } else if constexpr (Atom<F>) {
      for_each(lowerValues(Old), Set);
    } else if constexpr (std::same_as<F, Type>) {
      editType(Old, Set);
    } else if constexpr (List<F>) {
      using Item = typename F::value_type;
      for (size_t I = 0; I < Old.size(); ++I) {
        edited<F>(Old, Set, [&](F &Items) { Items.erase(Items.begin() + I); });
        editFields<Item>(Old[I], [&](Item New) {
          edited<F>(Old, Set, [&](F &Items) { Items[I] = std::move(New); });
        });
      }
    } else if (Old != F()) {
      Set(F());
      editFields<F>(Old, Set);
    }
  });
}

/// The simplest types of the kinds that most bugs need.
static SmallVector<Type> stockTypes(const Type &Like) {
  Type Int = scalarType(Scalar::Int), Word = scalarType(Scalar::LongLong);
  SmallVector<Type> Stock = {Int};
  if (!Like.isRecord() && !Like.isString() && Like.Is != Kind::Vector)
    return Stock;
  Stock.append({structOf({}), structOf({{Int}}),
                structOf({{Word, Role::Array, 2}}),
                structOf({{Word, Role::Array, 3}})});
  if (traitsOf(Like, Dialect::CXX20).Trivial)
    return Stock;
  for (ClassParts Parts :
       {ClassParts{.CopyConstructor = Form::User},
        ClassParts{.CopyConstructor = Form::User, .Destructor = Form::User},
        ClassParts{.CopyConstructor = Form::User, .SelfPointer = true}}) {
    Stock.push_back(structOf({{Int}}));
    Stock.back().Class = Parts;
  }
  return Stock;
}

static void editMembers(const Type &T, Yield<Type> Out) {
  for (auto [Index, M] : enumerate(T.Members)) {
    auto Replace = [&](const std::vector<Member> &With) {
      edited(T, Out, [&](Type &Copy) {
        auto At = Copy.Members.erase(Copy.Members.begin() + Index);
        Copy.Members.insert(At, With.begin(), With.end());
      });
    };
    Out(M.Ty);
    edited(T, Out, [&](Type &Copy) { Copy.Members = {M}; });
    // Many a member only pushes the next one off its alignment.
    Replace({{scalarType(Scalar::SChar)}});
    if (M.Ty.isRecord())
      Replace(M.Ty.Members);
    if (M.As == Role::Array && M.Count == 2)
      Replace({{M.Ty}, {M.Ty}});
    // The value moves to the first member, and so needs no mark.
    if (M.Active && Index)
      edited(T, Out, [&](Type &Copy) {
        std::swap(Copy.Members[0], Copy.Members[Index]);
        Copy.Members[0].Active = false;
      });
  }
}

static void editType(const Type &T, Yield<Type> Out) {
  if (T.isVoid())
    return;
  for_each(stockTypes(T), Out);
  editMembers(T, Out);
  editFields(T, Out);
  if (T.Is == Kind::Union)
    edited(T, Out, [](Type &Copy) { Copy.Is = Kind::Struct; });
  // Either shows that an object was moved, and one cause should have one name.
  if (T.Class.SelfPointer)
    edited(T, Out, [](Type &Copy) {
      Copy.Class.SelfPointer = false;
      Copy.Class.Destructor = Form::User;
    });
  if (T.Pack)
    edited(T, Out, [](Type &Copy) { Copy.Pack = 0, Copy.Packed = true; });
  if (!T.isRecord())
    Out(scalarType(T.Element));
  if (T.Is == Kind::ScopedEnum)
    edited(T, Out, [](Type &Copy) { Copy.Is = Kind::Enum; });
  if (T.Is == Kind::Complex)
    Out(structOf({{scalarType(T.Element), Role::Array, 2}}));
  // The same size with other lanes.
  if (T.Is == Kind::Vector)
    for (Scalar S :
         {Scalar::Int, Scalar::LongLong, Scalar::SChar, Scalar::Double})
      Out({.Is = Kind::Vector,
           .Element = S,
           .Count = T.Count * sizeOf(T.Element, Arch::X86_64) /
                    sizeOf(S, Arch::X86_64)});
}

/// The same edit of every type, member or argument at once.
static void editEverywhere(const Case &C, Yield<Case> Out) {
  auto EachType = [&](auto Change) {
    edited(C, Out, [&](Case &Copy) {
      eachSlot(Copy, [&](Type &Slot) { eachType(Slot, Change); });
    });
  };
  auto Reset = [&]<typename S>(auto Apply) {
    eachField<S>([&]<typename F>(StringRef, F S::*Field) {
      if constexpr (Atom<F> && !std::same_as<F, Kind>)
        Apply([Field](S &Value) { Value.*Field = F(); });
    });
  };
  Reset.operator()<Type>(EachType);
  Reset.operator()<ClassParts>(
      [&](auto Change) { EachType([&](Type &T) { Change(T.Class); }); });
  Reset.operator()<Member>([&](auto Change) {
    EachType([&](Type &T) { for_each(T.Members, Change); });
  });
  Reset.operator()<Argument>([&](auto Change) {
    edited(C, Out, [&](Case &Copy) { for_each(Copy.Arguments, Change); });
  });

  // A type that occurs twice changes in both places, and stays one type.
  SmallVector<const Type *> Seen;
  eachSlot(C, [&](const Type &Slot) {
    eachType(Slot, [&](const Type &Old) {
      if (count_if(Seen, [&](const Type *T) { return *T == Old; }) == 1)
        editType(Old, [&](const Type &New) {
          EachType([&](Type &T) {
            if (T == Old)
              T = New;
          });
        });
      Seen.push_back(&Old);
    });
  });
}

/// Scalars that take the same registers as T, roughly.
static std::vector<Argument> standIns(const Case &C, const Argument &A) {
  Footprint F = footprintOf(A.Ty, C.Target, C.Lang);
  Scalar S = F.FloatBytes && !F.IntegerBytes ? Scalar::Double : Scalar::Int;
  return std::vector<Argument>(F.Size > 8 && F.Size <= 16 ? 2 : 1,
                               {scalarType(S), Source::Literal, A.Extra});
}

static void editSignature(const Case &C, Yield<Case> Out) {
  const std::vector<Argument> &Args = C.Arguments;
  auto With = [&](const Type &Result, std::vector<Argument> Kept) {
    edited(C, Out, [&](Case &Copy) {
      Copy.Result = Result;
      Copy.Arguments = std::move(Kept);
    });
  };
  Argument Sentinel{scalarType(Scalar::Int)};
  With(C.Result, {});
  With(C.Result, {Sentinel});
  With({}, Args);
  for (auto [Index, A] : enumerate(Args)) {
    With(A.Ty, {});
    With(A.Ty, {Sentinel});
    With({}, {A});
    With({}, {A, Sentinel});
    With(C.Result, {A});
    // The others only take up room, or only this one does.
    std::vector<Argument> Before, Replaced;
    for (auto [OtherIndex, Other] : enumerate(Args)) {
      if (OtherIndex < Index)
        append_range(Before, standIns(C, Other));
      append_range(Replaced, OtherIndex == Index ? standIns(C, Other)
                                                 : std::vector{Other});
    }
    Before.push_back(A);
    With({}, Before);
    With(C.Result, Before);
    With(C.Result, Replaced);
  }
}

void editCase(const Case &C, Yield<Case> Out) {
  Case Bare{C.Target, C.Lang, C.Result, C.Arguments};
  for (Argument &A : Bare.Arguments)
    A.From = Source::Literal;
  if (Bare != C) {
    Out(Bare);
    editSignature(Bare, Out);
  }
  editSignature(C, Out);
  editFields(C, Out);
  editEverywhere(C, Out);
  // Most bodies matter only in that they write the result early.
  edited(C, Out, [](Case &Copy) {
    Copy.Callee.Makes = Body::Named;
    Copy.Callee.Publish = true;
  });
  if (C.Tabled)
    Out(untabled(C));
}

constexpr uint64_t PerType = 4000, PerOption = 1000, PerStep = 16;

/// A type outweighs any option, an option any choice of its value, and earlier
/// fields are the simpler ones.
template <typename T> static uint64_t complexity(const T &Value) {
  uint64_t Sum = 0, Position = 0;
  if constexpr (std::same_as<T, Type>)
    Sum = Value.isVoid() ? 0 : Value.isString() ? 4 * PerType : PerType;
  eachField<T>([&]<typename F>(StringRef, F T::*Field) {
    const F &Part = Value.*Field;
    ++Position;
    if constexpr (std::same_as<F, Scalar> || std::same_as<F, unsigned>) {
      Sum += PerStep * uint64_t(Part);
    } else if constexpr (Atom<F>) {
      Sum += Part == F() ? 0 : PerOption + PerStep * uint64_t(Part) + Position;
    } else if constexpr (List<F>) {
      for (const auto &Item : Part)
        Sum += 1 + complexity(Item);
    } else {
      Sum += complexity(Part);
    }
  });
  return Sum;
}

uint64_t complexityOf(const Case &C) {
  // A reproducer has no tables, so leaving them is worth any other option.
  // A published local, in turn, is simpler than any other body.
  return complexity(C) + (C.Tabled ? 1 << 16 : 0) -
         (C.Callee.Publish ? PerOption + PerStep : 0);
}

} // namespace abismith::model
