#include "lowering/julia/Signature.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace abismith::julia {

/// Whether a jlcall would have to allocate a box for \p Result.
static bool isCostlyToBox(const Type &Result, const Release &Of) {
  if (Result.Holds == Type::Bool && Of.SpecialisesShortLists)
    return false;
  return Result.isUnboxed() || Result.BufferSize;
}

std::optional<Convention> getConvention(const Signature &Sig) {
  if (Sig.NeedsStaticParameters)
    return Convention::JLCallSParams;
  if (Sig.Arguments.back()->Is == Type::Vararg)
    return Convention::JLCall;
  if ((Sig.Of->SpecialisesShortLists && Sig.Arguments.size() <= 3) ||
      any_of(Sig.Arguments, std::mem_fn(&Type::isUnboxed)) ||
      all_of(Sig.Arguments, std::mem_fn(&Type::isGhost)))
    return Convention::SpecSig;
  if (!Sig.Result)
    return std::nullopt;
  return isCostlyToBox(*Sig.Result, *Sig.Of) ? Convention::SpecSig
                                             : Convention::JLCall;
}

SmallVector<ParameterRole, 2> getResultSlots(const Type &Result) {
  if (Result.BufferSize)
    return {ParameterRole::UnionBuffer};
  if (!Result.isUnboxed() || Result.Size <= 8 ||
      Result.Form == Type::Shape::Vector)
    return {};
  if (Result.isSplit())
    return {ParameterRole::SRet, ParameterRole::ReturnRoots};
  return {ParameterRole::SRet};
}

void appendArguments(const Signature &Sig, ArgumentMap &Map) {
  auto &Parameters = Map.Parameters;
  if (Map.Is != Convention::SpecSig) {
    Parameters.append({{ParameterRole::JLCallFunction},
                       {ParameterRole::JLCallArgs},
                       {ParameterRole::JLCallNArgs}});
    if (Map.Is == Convention::JLCallSParams)
      Parameters.push_back({ParameterRole::JLCallSParams});
    return;
  }
  if (Sig.passesGCStack())
    Parameters.push_back({ParameterRole::PGCStack});
  for (auto [Index, T] : enumerate(Sig.Arguments)) {
    if (T->isGhost() || T->Is == Type::TypeOf)
      continue;
    bool IsAggregate = T->Form == Type::Shape::Aggregate;
    ParameterRole Is = T->isBoxed()  ? ParameterRole::Boxed
                       : IsAggregate ? ParameterRole::ByRef
                                     : ParameterRole::ByValue;
    Parameters.push_back({Is, Index});
    if (IsAggregate && T->isSplit() && Sig.Of->PassesRoots)
      Parameters.push_back({ParameterRole::Roots, Index});
  }
}

} // namespace abismith::julia
