#include "oracle/lift/Matcher.h"

#include "oracle/frontend/Signatures.h"
#include "oracle/lift/Rewrite.h"
#include "oracle/support/Errors.h"

#include "clang/AST/Decl.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace abismith {

/// The symbol that a thunk leads to, by the Itanium C++ ABI, 5.1.4: `_ZT`, one
/// adjustment or `c` and two, then the target's encoding.
static std::optional<std::string> getThunkTarget(StringRef Symbol) {
  if (!Symbol.consume_front("_ZT"))
    return std::nullopt;
  for (int Left = Symbol.consume_front("c") ? 2 : 1; Left; --Left) {
    if (Symbol.starts_with("v"))
      Symbol = Symbol.split('_').second;
    else if (!Symbol.starts_with("h"))
      return std::nullopt;
    Symbol = Symbol.split('_').second;
  }
  return "_Z" + Symbol.str();
}

const Arrangement *Matcher::arrange(const Prototype &P) {
  Expected<const Arrangement &> Plan = Plans.arrange(P);
  if (Plan)
    return &*Plan;
  handleAllErrors(
      Plan.takeError(),
      [&](const InputError &Limit) { Refusal = Limit.message(); },
      [](const ErrorInfoBase &) {});
  return nullptr;
}

const clang::Decl *Matcher::findDecl(StringRef Symbol) {
  if (const clang::Decl *Found = Generator.GetDeclForMangledName(Symbol))
    return Found;
  std::optional<std::string> Target = getThunkTarget(Symbol);
  return Target ? Generator.GetDeclForMangledName(*Target) : nullptr;
}

const Matcher::Declared &Matcher::getDeclared(const GlobalValue &Symbol) {
  auto [Entry, IsNew] = Declarations.try_emplace(&Symbol);
  Declared &Result = Entry->second;
  if (!IsNew)
    return Result;
  const auto *Decl =
      dyn_cast_if_present<clang::FunctionDecl>(findDecl(Symbol.getName()));
  for (const Prototype &P : Decl ? getPrototypes(*Decl)
                                 : getHelperPrototypes(Symbol.getName(), AST)) {
    Result.HasAggregate |= P.hasAggregate();
    if (const Arrangement *Plan = arrange(P))
      Result.Plans.push_back(Plan);
  }
  return Result;
}

static FunctionType *getKey(Type *Result, ArrayRef<Type *> Arguments) {
  return FunctionType::get(Result, Arguments, /*isVarArg=*/false);
}

void Matcher::addExpressions(const clang::Decl &Owner, Expressions &Found) {
  for (const clang::Expr *Call : findOpenCalls(Owner)) {
    for (const Prototype &P : getPrototypes(*Call, AST)) {
      const Arrangement *Plan = arrange(P);
      if (!Plan)
        continue;
      const LoweredSignature &Lowered = Plan->Lowered;
      auto Types = to_vector<8>(
          map_range(Lowered.Pieces, [](Piece Part) { return Part.Type; }));
      Found[getKey(Lowered.Type->getReturnType(), Types)].InOrder.push_back(
          Plan);
    }
  }
}

Matcher::Expressions &Matcher::getExpressions(const Function &Caller) {
  if (Current == &Caller)
    return InCurrent;
  if (const clang::Decl *Decl = findDecl(Caller.getName())) {
    Current = &Caller;
    InCurrent = Expressions();
    addExpressions(*Decl, InCurrent);
    return InCurrent;
  }
  if (!InInitialisers) {
    InInitialisers.emplace();
    for (const GlobalVariable &Variable : Caller.getParent()->globals())
      if (const clang::Decl *Decl = findDecl(Variable.getName()))
        addExpressions(*Decl, *InInitialisers);
  }
  return *InInitialisers;
}

/// Whether \p Site has the parameters that \p A says clang gave it.
static bool hasShape(const IRSignature &Site, FunctionType *Type,
                     const Arrangement &A) {
  if (Type != A.Lowered.Type || Site.Convention != A.Sig.Convention ||
      Site.Parameters.size() != A.Lowered.Pieces.size())
    return false;
  for (auto [I, Part] : enumerate(A.Lowered.Pieces)) {
    if (Part.Type != Site.Parameters[I])
      return false;
    for (Attribute::AttrKind Kind : {Attribute::StructRet, Attribute::ByVal})
      if (Site.Attributes.hasParamAttr(I, Kind) !=
          A.Lowered.Attributes.hasParamAttr(I, Kind))
        return false;
  }
  return true;
}

static bool haveSameMarks(AttributeSet A, AttributeSet B) {
  return all_of(std::array{Attribute::StructRet, Attribute::ByVal,
                           Attribute::SExt, Attribute::ZExt,
                           Attribute::DeadOnReturn, Attribute::StackAlignment},
                [&](Attribute::AttrKind Kind) {
                  return A.getAttribute(Kind) == B.getAttribute(Kind);
                });
}

static bool couldBeArgument(CallBase &Call, const Arrangement &A, unsigned I) {
  Coerced Argument = getArgument(A, I, Call.arg_begin());
  if (Argument.Values.empty())
    return true;
  unsigned First = A.Lowered.Starts[I];
  AttributeSet Marks = Call.getAttributes().getParamAttrs(First);
  if (!haveSameMarks(Marks, A.Lowered.Attributes.getParamAttrs(First)))
    return false;

  // Clang calls every plain scalar `noundef`, and no piece of a record.
  const AbiType &Type = *Argument.Type.Abi;
  bool IsDefined = Marks.hasAttribute(Attribute::NoUndef);
  if (A.isArgumentUnchanged(I))
    return IsDefined ||
           !(Type.Is == AbiType::Integer || Type.Is == AbiType::Pointer ||
             Type.isFloatingPoint());
  if (Argument.How.Is == Passing::ByAddress) {
    auto *Copy = dyn_cast<AllocaInst>(Argument.Values.front());
    return Copy && Copy->getAllocationSize(Call.getDataLayout()) ==
                       TypeSize::getFixed(Type.Size);
  }
  return Argument.How.isIndirect() ||
         (!(IsDefined && Type.Is == AbiType::Record) && findSource(Argument));
}

/// Whether the code around \p Call bears out \p A. Two expressions of one shape
/// can both pass, but then lifting by either moves the bytes that clang moved.
static bool couldBe(CallBase &Call, const Arrangement &A) {
  AttributeList Expected = A.Lowered.Attributes;
  if (!haveSameMarks(Call.getAttributes().getRetAttrs(),
                     Expected.getRetAttrs()))
    return false;
  if (A.Clang.Result.isIndirect() &&
      Call.getParamStructRetType(0) != Expected.getParamStructRetType(0))
    return false;
  if (!A.isResultUnchanged() && !Call.use_empty() && !Call.isMustTailCall() &&
      !findDestination(getResult(A, &Call)))
    return false;
  return all_of(seq<unsigned>(A.Sig.Arguments.size()),
                [&](unsigned I) { return couldBeArgument(Call, A, I); });
}

const Arrangement *Matcher::findByExpression(CallBase &Call) {
  IRSignature Site = IRSignature::of(Call);
  Expressions &Nearby = getExpressions(*Call.getFunction());
  auto Found = Nearby.find(getKey(Site.Result, Site.Parameters));
  if (Found == Nearby.end())
    return nullptr;
  auto &[InOrder, Next] = Found->second;
  for (size_t Tried = 0; Tried < InOrder.size(); ++Tried) {
    const Arrangement *Plan = InOrder[Next++ % InOrder.size()];
    if (hasShape(Site, Call.getFunctionType(), *Plan) && couldBe(Call, *Plan))
      return Plan;
  }
  return nullptr;
}

static const Arrangement *findByShape(const IRSignature &Site,
                                      FunctionType *Type,
                                      ArrayRef<const Arrangement *> Plans) {
  const auto *Found = find_if(Plans, [&](const Arrangement *Plan) {
    return hasShape(Site, Type, *Plan);
  });
  return Found == Plans.end() ? nullptr : *Found;
}

/// Whether the IR alone shows that there is an aggregate.
static bool showsAggregate(const IRSignature &Site) {
  return Site.Result->isAggregateType() ||
         any_of(Site.Parameters, std::mem_fn(&Type::isAggregateType)) ||
         Site.Attributes.hasAttrSomewhere(Attribute::StructRet) ||
         Site.Attributes.hasAttrSomewhere(Attribute::ByVal);
}

Match Matcher::find(const Function &F) {
  IRSignature Site = IRSignature::of(F);
  const Declared &Decl = getDeclared(F);
  if (const auto *Plan = findByShape(Site, F.getFunctionType(), Decl.Plans))
    return {Plan, Plan->HasAggregate};
  return {nullptr, Decl.HasAggregate || showsAggregate(Site)};
}

Match Matcher::find(CallBase &Call) {
  IRSignature Site = IRSignature::of(Call);
  const auto *Callee = dyn_cast<GlobalValue>(Call.getCalledOperand());
  // No expression stands for a call into the C++ runtime.
  if (Callee && Callee->getName().starts_with("__cxa_"))
    return {};

  // Only the expression knows what is passed for an ellipsis.
  Declared Decl = Callee ? getDeclared(*Callee) : Declared();
  const Arrangement *Plan =
      findByShape(Site, Call.getFunctionType(), Decl.Plans);
  if (!Plan || Site.IsVariadic)
    if (const Arrangement *Written = findByExpression(Call))
      Plan = Written;
  if (Plan)
    return {Plan, Plan->HasAggregate};
  return {nullptr, Decl.HasAggregate || showsAggregate(Site)};
}

} // namespace abismith
