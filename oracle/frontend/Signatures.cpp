#include "oracle/frontend/Signatures.h"

#include "oracle/frontend/Footprint.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace abismith {

/// In the order in which a difference is reported.
static constexpr Attribute::AttrKind AbiAttributes[] = {
    Attribute::StructRet,      Attribute::ByVal,    Attribute::InReg,
    Attribute::SExt,           Attribute::ZExt,     Attribute::Alignment,
    Attribute::StackAlignment, Attribute::Writable, Attribute::DeadOnUnwind,
    Attribute::DeadOnReturn,   Attribute::NoAlias};

IRSignature IRSignature::of(const Function &F) {
  return {F.getReturnType(), to_vector<8>(F.getFunctionType()->params()),
          F.isVarArg(), F.getCallingConv(), F.getAttributes()};
}

IRSignature IRSignature::of(const CallBase &Call) {
  IRSignature Sig{Call.getType(),
                  {},
                  Call.getFunctionType()->isVarArg(),
                  Call.getCallingConv(),
                  Call.getAttributes()};
  for (Value *Argument : Call.args())
    Sig.Parameters.push_back(Argument->getType());
  return Sig;
}

std::string spellValue(Type *T, AttributeSet Attributes) {
  std::string Text;
  raw_string_ostream Out(Text);
  T->print(Out, /*IsForDebug=*/false, /*NoDetails=*/true);
  for (Attribute::AttrKind Kind : AbiAttributes)
    if (Attributes.hasAttribute(Kind))
      Out << ' ' << Attributes.getAttribute(Kind).getAsString();
  return Text;
}

std::string IRSignature::str() const {
  SmallVector<std::string> Words;
  for (auto [I, Parameter] : enumerate(Parameters))
    Words.push_back(spellValue(Parameter, Attributes.getParamAttrs(I)));
  if (IsVariadic)
    Words.emplace_back("...");
  return (Convention == CallingConv::C ? "" : "cc" + utostr(Convention) + " ") +
         spellValue(Result, Attributes.getRetAttrs()) + " (" +
         join(Words, ", ") + ")";
}

namespace {

/// Compares types by structure, across contexts. Types share their parts, so
/// each pair is looked at once.
class TypeMatcher {
public:
  bool match(Type *A, Type *B) {
    if (A == B)
      return true;
    if (A->getTypeID() != B->getTypeID() || getCount(A) != getCount(B))
      return false;
    if (Matched.contains({A, B}))
      return true;
    return equal(A->subtypes(), B->subtypes(),
                 [&](Type *X, Type *Y) { return match(X, Y); }) &&
           Matched.insert({A, B}).second;
  }

  bool match(Attribute A, Attribute B) {
    if (!A.isValid() || !B.isValid())
      return A.isValid() == B.isValid();
    if (A.isTypeAttribute())
      return match(A.getValueAsType(), B.getValueAsType());
    return !A.isIntAttribute() || A.getValueAsInt() == B.getValueAsInt();
  }

private:
  /// The one number that a type has besides its kind and its parts.
  static uint64_t getCount(Type *T) {
    if (auto *Record = dyn_cast<StructType>(T))
      return Record->isPacked();
    if (T->isArrayTy())
      return T->getArrayNumElements();
    if (T->isPointerTy())
      return T->getPointerAddressSpace();
    return T->getPrimitiveSizeInBits().getKnownMinValue();
  }

  DenseSet<std::pair<Type *, Type *>> Matched;
};

} // namespace

std::optional<StringRef> findDifference(const IRSignature &Expected,
                                        const IRSignature &Actual) {
  if (Expected.Convention != Actual.Convention)
    return "calling convention";
  // One of these that comes or goes changes the types too, and says more.
  for (Attribute::AttrKind Kind : {Attribute::StructRet, Attribute::ByVal})
    if (Expected.Attributes.hasAttrSomewhere(Kind) !=
        Actual.Attributes.hasAttrSomewhere(Kind))
      return Attribute::getNameFromAttrKind(Kind);

  TypeMatcher Types;
  if (!Types.match(Expected.Result, Actual.Result))
    return "result type";
  if (Expected.IsVariadic != Actual.IsVariadic ||
      !equal(Expected.Parameters, Actual.Parameters,
             [&](Type *A, Type *B) { return Types.match(A, B); }))
    return "parameter type";

  // Index 0 is the result.
  for (unsigned Index = 0; Index <= Expected.Parameters.size(); ++Index) {
    AttributeSet Wanted = Expected.Attributes.getAttributes(Index);
    AttributeSet Got = Actual.Attributes.getAttributes(Index);
    if (Wanted == Got)
      continue;
    for (Attribute::AttrKind Kind : AbiAttributes)
      if (!Types.match(Wanted.getAttribute(Kind), Got.getAttribute(Kind)))
        return Attribute::getNameFromAttrKind(Kind);
  }
  return std::nullopt;
}

using Difference = std::optional<SignatureDifference>;

static std::vector<const CallBase *> getCalls(const Function &F) {
  std::vector<const CallBase *> Calls;
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I))
      if (!isa<IntrinsicInst>(Call) && !Call->isInlineAsm())
        Calls.push_back(Call);
  return Calls;
}

/// Empty for an indirect call.
static StringRef getCalleeName(const CallBase &Call) {
  const auto *Callee = dyn_cast<GlobalValue>(Call.getCalledOperand());
  return Callee ? Callee->getName() : "";
}

static std::string describe(const Function &F) {
  return IRSignature::of(F).str();
}

static std::string describe(const CallBase &Call) {
  StringRef Callee = getCalleeName(Call);
  return (Callee.empty() ? "indirect call" : "call to " + Callee.str()) + ": " +
         IRSignature::of(Call).str();
}

/// Each module has its own layout: an older clang aligns `i128` to 8.
static Footprint getFootprint(const Function &F) {
  return {IRSignature::of(F), *F.getParent()};
}

static Footprint getFootprint(const CallBase &Call) {
  return {IRSignature::of(Call), *Call.getModule()};
}

template <typename Site>
static Difference compare(const Site &Expected, const Site &Actual,
                          Strictness Level) {
  IRSignature Wanted = IRSignature::of(Expected), Got = IRSignature::of(Actual);
  std::optional<StringRef> What =
      Level == Strictness::Exact
          ? findDifference(Wanted, Got)
          : findDifference(getFootprint(Expected), getFootprint(Actual));
  if (!What)
    return std::nullopt;
  return {{"", describe(Expected), describe(Actual), What->str()}};
}

static Difference compareInOrder(ArrayRef<const CallBase *> Expected,
                                 ArrayRef<const CallBase *> Actual,
                                 Strictness Level) {
  if (Expected.size() != Actual.size())
    return {{"", utostr(Expected.size()) + " calls",
             utostr(Actual.size()) + " calls", "number of calls"}};
  for (auto [Wanted, Got] : zip(Expected, Actual))
    if (Difference Found = compare(*Wanted, *Got, Level))
      return Found;
  return std::nullopt;
}

/// Another compiler may order, repeat and omit calls as it likes. So the calls
/// to each callee are compared as a bag, and only if there are equally many.
static Difference compareForeignCalls(const Function &Expected,
                                      const Function &Actual) {
  MapVector<StringRef, std::array<std::vector<const CallBase *>, 2>> ByCallee;
  for (auto [Side, F] : enumerate(std::array{&Expected, &Actual}))
    for (const CallBase *Call : getCalls(*F))
      if (const Function *Callee = Call->getCalledFunction();
          !Callee || !Callee->hasLocalLinkage())
        ByCallee[getCalleeName(*Call)][Side].push_back(Call);

  for (auto &[Callee, Sides] : ByCallee) {
    if (Sides[0].size() != Sides[1].size())
      continue;
    for (std::vector<const CallBase *> &Calls : Sides)
      sort(Calls, [&](const CallBase *A, const CallBase *B) {
        return getFootprint(*A) < getFootprint(*B);
      });
    if (Difference Found =
            compareInOrder(Sides[0], Sides[1], Strictness::Foreign))
      return Found;
  }
  return std::nullopt;
}

static Difference compareFunctions(const Function &Expected,
                                   const Function &Actual, Strictness Level) {
  if (Level == Strictness::Exact) {
    if (Difference Found = compare(Expected, Actual, Level))
      return Found;
    return compareInOrder(getCalls(Expected), getCalls(Actual), Level);
  }
  // A declaration may be a placeholder, and a local function may use any
  // convention and any name.
  if (Expected.isDeclaration() || Actual.isDeclaration() ||
      Actual.hasLocalLinkage())
    return std::nullopt;
  if (Difference Found = compare(Expected, Actual, Level))
    return Found;
  return compareForeignCalls(Expected, Actual);
}

std::vector<SignatureDifference> compareSignatures(const Module &Expected,
                                                   const Module &Actual,
                                                   Strictness Level) {
  std::vector<SignatureDifference> Differences;
  for (const Function &F : Expected) {
    const Function *Twin = Actual.getFunction(F.getName());
    if (!Twin || F.isIntrinsic())
      continue;
    if (Difference Found = compareFunctions(F, *Twin, Level)) {
      Found->Function = F.getName();
      Differences.push_back(std::move(*Found));
    }
  }
  return Differences;
}

} // namespace abismith
