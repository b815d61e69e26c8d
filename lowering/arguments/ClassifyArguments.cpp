#include "lowering/arguments/ClassifyArguments.h"

#include "lowering/Failure.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace abismith {

/// The leading parameters, which are for the result.
using Slots = SmallVector<ParameterRole, 2>;

static ArgumentMap startMap(Convention Is, const Slots &Hidden) {
  ArgumentMap Map{Is};
  for (ParameterRole Slot : Hidden)
    Map.Parameters.push_back({Slot});
  return Map;
}

static std::string describe(const Slots &Hidden) {
  if (Hidden.empty())
    return "no hidden slot";
  return formatv("{0} hidden slot{1} {2}", Hidden.size(),
                 Hidden.size() == 1 ? "" : "s",
                 startMap({}, Hidden).describe());
}

/// The one answer that all the evidence gives.
static Expected<Slots> reconcile(const std::optional<Slots> &Derived,
                                 const std::optional<Slots> &Read,
                                 std::optional<unsigned> Stated) {
  if (Derived && Read && *Derived != *Read)
    return failure("expected {0} from the source types, but the function's "
                   "attributes show {1}",
                   describe(*Derived), describe(*Read));
  if (const std::optional<Slots> &Found = Derived ? Derived : Read) {
    if (Stated && *Stated != Found->size())
      return failure("expected {0} from the {1}, but {2} stated",
                     describe(*Found),
                     Derived ? "source types" : "function's attributes",
                     Twine(*Stated) + (*Stated == 1 ? " was" : " were"));
    return *Found;
  }
  if (!Stated)
    return failure("the hidden slots are not known: give the result's type, "
                   "their number, or a function that shows them");
  if (*Stated > 2)
    return failure("expected 0, 1 or 2 hidden slots, but {0} were stated",
                   *Stated);
  Slots Hidden = {ParameterRole::SRet, ParameterRole::ReturnRoots};
  Hidden.truncate(*Stated);
  return Hidden;
}

/// \p Result is null if it is not known.
static Error checkFit(const Function &F, const ArgumentMap &Map, Type *Result,
                      function_ref<Type *(unsigned)> GetParameterType) {
  if (F.arg_size() != Map.Parameters.size())
    return failure("expected {0} parameters {1}, but @{2} has {3}",
                   Map.Parameters.size(), Map.describe(), F.getName(),
                   F.arg_size());
  for (const Argument &Arg : F.args()) {
    unsigned Index = Arg.getArgNo();
    ParameterRole Is = Map.Parameters[Index].Is;
    if (Type *Wanted = GetParameterType(Index); Wanted != Arg.getType())
      return failure("expected parameter {0} of {1} to be {2}, but in @{3} it "
                     "is {4}",
                     Index, Map.describe(), *Wanted, F.getName(),
                     *Arg.getType());
    if (Arg.hasStructRetAttr() != (Is == ParameterRole::SRet) ||
        (Map.Is != Convention::C &&
         Arg.hasSwiftSelfAttr() != (Is == ParameterRole::PGCStack)))
      return failure("expected parameter {0} to be {1}, but in @{2} it is "
                     "marked '{3}'",
                     Index, getName(Is), F.getName(),
                     Arg.getAttributes().getAsString());
  }
  if (Result && Result != F.getReturnType())
    return failure("expected the return type {0}, but @{1} returns {2}",
                   *Result, F.getName(), *F.getReturnType());
  return Error::success();
}

static bool hasSRet(const Function &F) {
  return F.hasParamAttribute(0, Attribute::StructRet);
}

static Slots sretIf(bool Condition) {
  return Slots(Condition, ParameterRole::SRet);
}

/// A result that comes back through a hidden pointer, or one that does not.
/// Which it is decides the registers that are left for the arguments.
static ValueType getStandInResult(bool Hidden, LLVMContext &Context) {
  static const AbiType Void,
      Pinned{.Is = AbiType::Record, .Size = 1, .Flags = AbiType::Pinned};
  if (Hidden)
    return {&Pinned, StructType::get(Type::getInt8Ty(Context))};
  return {&Void, Type::getVoidTy(Context)};
}

Expected<ArgumentMap> classifyArguments(const CSignature &Sig,
                                        const Evidence &Known) {
  const Function *F = Known.Lowered;
  Signature Types = Sig.Types;
  bool HasResult = Types.Result.Abi;
  if (!HasResult && !Types.Arguments.empty())
    Types.Result = getStandInResult(F ? hasSRet(*F) : Known.HiddenSlots > 0U,
                                    Types.Arguments.front().IR->getContext());
  Expected<Classification> Classes = Classification();
  if (Classes && Types.Result.Abi)
    Classes = Sig.For.classify(Types, Sig.Layout);
  if (!Classes)
    return Classes.takeError();

  std::optional<Slots> Derived, Read;
  if (HasResult)
    Derived = sretIf(Classes->Result.isIndirect());
  if (F)
    Read = sretIf(hasSRet(*F));
  Expected<Slots> Hidden = reconcile(Derived, Read, Known.HiddenSlots);
  if (!Hidden)
    return Hidden.takeError();
  if (Hidden->size() > 1)
    return failure("expected at most 1 hidden slot in a C ABI, but 2 were "
                   "stated");

  ArgumentMap Map = startMap(Convention::C, *Hidden);
  LoweredSignature Lowered;
  if (Types.Result.Abi)
    Lowered = lowerSignature(Types, *Classes, Sig.Layout);
  for (unsigned I = 0; I != Types.NumFixed; ++I)
    Map.Parameters.append(Lowered.getPieces(I).size(),
                          {Classes->Arguments[I].isIndirect()
                               ? ParameterRole::ByRef
                               : ParameterRole::ByValue,
                           I});
  if (F)
    if (Error Misfit = checkFit(
            *F, Map, HasResult ? Lowered.Type->getReturnType() : nullptr,
            [&](unsigned I) {
              return Lowered.Type ? Lowered.Pieces[I].Type
                                  : PointerType::get(F->getContext(), 0);
            }))
      return Misfit;
  return Map;
}

/// \p T and every type within it.
static SetVector<Type *> getParts(Type *T) {
  SetVector<Type *> Parts;
  Parts.insert(T);
  for (size_t I = 0; I != Parts.size(); ++I)
    Parts.insert_range(Parts[I]->subtypes());
  return Parts;
}

/// Only the real `sret` slot has an attribute. The roots after it show in where
/// `pgcstack` is or in the slot's type, unless plain pointers leave that open.
/// A union's buffer shows in the box and selector that are returned.
static std::optional<Slots> readJuliaSlots(const Function &F) {
  if (!hasSRet(F)) {
    auto *Pair = dyn_cast<StructType>(F.getReturnType());
    return Slots(Pair && Pair->getNumElements() == 2 &&
                     Pair->getElementType(0)->isPointerTy(),
                 ParameterRole::UnionBuffer);
  }
  bool HasRoots = F.hasParamAttribute(2, Attribute::SwiftSelf);
  if (!F.getAttributes().hasAttrSomewhere(Attribute::SwiftSelf)) {
    SetVector<Type *> Parts = getParts(F.getParamStructRetType(0));
    bool HasTracked =
        Parts.remove(PointerType::get(F.getContext(), julia::TrackedSpace));
    if (!HasTracked && Parts.contains(PointerType::get(F.getContext(), 0)))
      return std::nullopt;
    HasRoots =
        HasTracked && !all_of(Parts, std::mem_fn(&Type::isAggregateType));
  }
  Slots Hidden = {ParameterRole::SRet};
  Hidden.append(HasRoots, ParameterRole::ReturnRoots);
  return Hidden;
}

static julia::Pointers getView(const Function &F) {
  SetVector<Type *> Parts = getParts(F.getFunctionType());
  for (unsigned Space : {julia::TrackedSpace, julia::DerivedSpace})
    if (Parts.contains(PointerType::get(F.getContext(), Space)))
      return julia::Pointers::Tracked;
  return julia::Pointers::Plain;
}

static Expected<Convention> findConvention(const julia::Signature &Sig,
                                           const Evidence &Known) {
  if (std::optional<Convention> Derived = julia::getConvention(Sig))
    return *Derived;
  // Every argument is boxed or absent, so only a jlcall takes an integer.
  if (const Function *F = Known.Lowered)
    return F->arg_size() == 3 && F->getArg(2)->getType()->isIntegerTy()
               ? Convention::JLCall
               : Convention::SpecSig;
  if (Known.HiddenSlots > 0U)
    return Convention::SpecSig;
  return failure("these arguments do not decide between specsig and jlcall: "
                 "give the result's type or the function");
}

Expected<ArgumentMap> classifyArguments(const julia::Signature &Sig,
                                        const Evidence &Known) {
  if (Sig.Arguments.empty())
    return failure("expected the callee as argument 0, but there is none");
  Expected<Convention> Is = findConvention(Sig, Known);
  if (!Is)
    return Is.takeError();

  const Function *F = Known.Lowered;
  std::optional<Slots> Derived, Read;
  if (*Is != Convention::SpecSig)
    Derived.emplace();
  else if (Sig.Result)
    Derived = julia::getResultSlots(*Sig.Result);
  if (F)
    Read = readJuliaSlots(*F);
  Expected<Slots> Hidden = reconcile(Derived, Read, Known.HiddenSlots);
  if (!Hidden)
    return Hidden.takeError();

  ArgumentMap Map = startMap(*Is, *Hidden);
  julia::appendArguments(Sig, Map);
  if (!F)
    return Map;
  LLVMContext &Context = F->getContext();
  julia::Pointers View = getView(*F);
  if (Error Misfit = checkFit(
          *F, Map,
          Sig.Result ? julia::getReturnType(Sig, *Is, View, Context) : nullptr,
          [&](unsigned I) {
            return julia::getParameterType(Sig, Map.Parameters[I], View,
                                           Context);
          }))
    return Misfit;
  return Map;
}

} // namespace abismith
