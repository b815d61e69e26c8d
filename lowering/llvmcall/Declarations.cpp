#include "lowering/llvmcall/Declarations.h"

#include "lowering/ValueForm.h"
#include "lowering/abi/Target.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace abismith {

NameEraser::Erased NameEraser::visit(Type *T, unsigned Depth) {
  if (auto Found = Known.find(T); Found != Known.end())
    return Found->second;
  if (Depth > MaxTypeDepth)
    return {};
  SmallVector<Type *> Parts;
  unsigned Height = 0;
  for (Type *Part : T->subtypes()) {
    Erased Inner = visit(Part, Depth + 1);
    if (!Inner.Bare || Inner.Height >= MaxTypeDepth)
      return {};
    Parts.push_back(Inner.Bare);
    Height = std::max(Height, Inner.Height + 1);
  }
  Type *Bare = T;
  if (auto *Struct = dyn_cast<StructType>(T))
    Bare = StructType::get(T->getContext(), Parts, Struct->isPacked());
  else if (auto *Array = dyn_cast<ArrayType>(T))
    Bare = ArrayType::get(Parts[0], Array->getNumElements());
  else if (auto *Function = dyn_cast<FunctionType>(T))
    Bare = FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                             Function->isVarArg());
  return Known[T] = {Bare, Height};
}

bool areSameType(Type *A, Type *B) {
  if (A == B)
    return true;
  NameEraser Names;
  Type *Bare = Names.erase(A);
  return Bare && Bare == Names.erase(B);
}

/// The attributes that change how a value travels. Value form takes a narrow
/// integer for signed unless it is told otherwise, so `signext` adds nothing.
static constexpr Attribute::AttrKind PassingAttributes[] = {
    Attribute::ZExt,      Attribute::InReg,      Attribute::ByVal,
    Attribute::InAlloca,  Attribute::StructRet,  Attribute::Nest,
    Attribute::SwiftSelf, Attribute::SwiftError, Attribute::SwiftAsync};

static bool passAlike(AttributeSet A, AttributeSet B, Type *Of) {
  return all_of(PassingAttributes, [&](Attribute::AttrKind Kind) {
    if (Kind == Attribute::ZExt && Of->isIntegerTy(1))
      return true;
    Attribute X = A.getAttribute(Kind), Y = B.getAttribute(Kind);
    return X.isTypeAttribute() && Y.isTypeAttribute()
               ? areSameType(X.getValueAsType(), Y.getValueAsType())
               : X == Y;
  });
}

/// The type and attributes that \p F will have once it is lowered.
static Expected<LoweredSignature> lowerSignature(const Function &F) {
  const Module &M = *F.getParent();
  TypeContext Types;
  Expected<Signature> Sig = SignatureReader(M, Types).read(F);
  if (!Sig)
    return Sig.takeError();
  Expected<const Target &> For = findTarget(M.getTargetTriple());
  if (!For)
    return For.takeError();
  Expected<Classification> Classes = For->classify(*Sig, M.getDataLayout());
  if (!Classes)
    return Classes.takeError();
  return lowerSignature(*Sig, *Classes, M.getDataLayout());
}

static bool areCompatible(const Function &Existing, const Function &New) {
  LoweredSignature Sig{New.getFunctionType(), New.getAttributes()};
  if (Existing.hasFnAttribute(LoweredAttribute) && isValueForm(New) &&
      errorToBool(lowerSignature(New).moveInto(Sig)))
    return false;
  AttributeList Old = Existing.getAttributes();
  return Existing.getCallingConv() == New.getCallingConv() &&
         areSameType(Existing.getFunctionType(), Sig.Type) &&
         passAlike(Old.getRetAttrs(), Sig.Attributes.getRetAttrs(),
                   Existing.getReturnType()) &&
         all_of(Existing.args(), [&](const Argument &Arg) {
           return passAlike(Old.getParamAttrs(Arg.getArgNo()),
                            Sig.Attributes.getParamAttrs(Arg.getArgNo()),
                            Arg.getType());
         });
}

bool areCompatible(const GlobalValue &Existing, const GlobalValue &New) {
  if (Existing.getType() != New.getType() ||
      Existing.isThreadLocal() != New.isThreadLocal())
    return false;
  if (isa<Function>(Existing) && isa<Function>(New))
    return areCompatible(cast<Function>(Existing), cast<Function>(New));
  return areSameType(Existing.getValueType(), New.getValueType());
}

std::string spellInUse(const Type &T) {
  std::string Text;
  raw_string_ostream OS(Text);
  T.print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Text;
}

/// Structs are written out, since two of one name may be what differs.
static std::string spell(const GlobalValue &Global, StringRef Name) {
  NameEraser Names;
  auto Bare = [&](Type *T) {
    Type *Erased = Names.erase(T);
    bool IsFlat = none_of(T->subtypes(), std::mem_fn(&Type::isStructTy));
    return spellInUse(Erased && IsFlat ? *Erased : *T);
  };
  const auto *F = dyn_cast<Function>(&Global);
  if (!F)
    return formatv("@{0} = external {1}global {2}", Name,
                   Global.isThreadLocal() ? "thread_local " : "",
                   Bare(Global.getValueType()));
  auto Spaced = [](const std::string &A, const std::string &B) {
    return A.empty() || B.empty() ? A + B : A + " " + B;
  };
  SmallVector<std::string> Parameters;
  for (const Argument &Arg : F->args())
    Parameters.push_back(
        Spaced(Bare(Arg.getType()), Arg.getAttributes().getAsString()));
  if (F->isVarArg())
    Parameters.push_back("...");
  unsigned Convention = F->getCallingConv();
  return formatv("declare {0}{1} @{2}({3})",
                 Convention ? "cc" + utostr(Convention) + " " : "",
                 Spaced(F->getAttributes().getRetAttrs().getAsString(),
                        Bare(F->getReturnType())),
                 Name, join(Parameters, ", "));
}

std::string describeConflict(const GlobalValue &Existing,
                             const GlobalValue &New) {
  return formatv("'{0}' conflicts with '{1}'", spell(New, Existing.getName()),
                 spell(Existing, Existing.getName()));
}

void makePrivate(GlobalValue &Global) {
  Global.setLinkage(GlobalValue::InternalLinkage);
  if (auto *Object = dyn_cast<GlobalObject>(&Global))
    Object->setComdat(nullptr);
}

} // namespace abismith
