#include "oracle/lift/Prototypes.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace abismith {

bool Prototype::hasAggregate() const {
  auto IsAggregate = [](QualType T) {
    T = T.getAtomicUnqualifiedType();
    return T->isRecordType() || T->isAnyComplexType() ||
           T->isMemberFunctionPointerType();
  };
  return IsAggregate(Result) || llvm::any_of(Arguments, IsAggregate);
}

/// \p Hidden counts the pointers that come first. \p Given are the arguments of
/// a call; those that match a parameter take its type.
static Prototype build(const FunctionType &Type, unsigned Hidden,
                       ArrayRef<const Expr *> Given, const ASTContext &AST) {
  Prototype P{Type.getReturnType(), {}, std::nullopt, Type.getExtInfo()};
  P.Arguments.assign(Hidden, AST.VoidPtrTy);
  if (const auto *Declared = dyn_cast<FunctionProtoType>(&Type)) {
    for (auto [I, Parameter] : llvm::enumerate(Declared->param_types())) {
      P.Arguments.push_back(Parameter);
      if (Declared->getExtParameterInfo(I).hasPassObjectSize())
        P.Arguments.push_back(AST.getSizeType());
    }
    if (!Declared->isVariadic())
      return P;
    P.NumFixed = P.Arguments.size();
    Given = Given.drop_front(
        std::min<size_t>(Declared->getNumParams(), Given.size()));
  }
  for (const Expr *Argument : Given)
    P.Arguments.push_back(Argument->getType());
  return P;
}

static Prototypes getVariants(const FunctionType &Type, bool HasThis,
                              const Decl *Callee, ArrayRef<const Expr *> Given,
                              const ASTContext &AST) {
  Prototypes Variants = {build(Type, HasThis, Given, AST)};
  if (isa<FunctionNoProtoType>(Type)) {
    Variants.push_back(Variants.front());
    Variants.front().NumFixed = Given.size();
  }
  if (!isa_and_present<CXXConstructorDecl, CXXDestructorDecl>(Callee) ||
      cast<CXXMethodDecl>(Callee)->getParent()->getNumVBases() == 0)
    return Variants;

  Variants.push_back(build(Type, 2, Given, AST));
  // A constructor inherited from a virtual base takes no arguments when it
  // builds a base, since it does not build that virtual base.
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee);
      Constructor && Constructor->isInheritingConstructor())
    Variants.push_back({AST.VoidTy, {AST.VoidPtrTy, AST.VoidPtrTy}});
  return Variants;
}

static bool takesThis(const Decl *Function) {
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Function);
  return Method && Method->isImplicitObjectMemberFunction();
}

Prototypes getPrototypes(const FunctionDecl &Function) {
  return getVariants(*Function.getType()->castAs<FunctionType>(),
                     takesThis(&Function), &Function, {},
                     Function.getASTContext());
}

Prototypes getPrototypes(const Expr &Call, const ASTContext &AST) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Call)) {
    const CXXConstructorDecl *Callee = Construct->getConstructor();
    return getVariants(*Callee->getType()->castAs<FunctionType>(), true, Callee,
                       {Construct->getArgs(), Construct->getNumArgs()}, AST);
  }

  if (const auto *New = dyn_cast<CXXNewExpr>(&Call)) {
    // The size and the alignment have no expression; any will do in their
    // place.
    SmallVector<const Expr *> Given(New->getNumImplicitArgs(), New);
    llvm::append_range(Given, New->placement_arguments());
    return getVariants(
        *New->getOperatorNew()->getType()->castAs<FunctionType>(), false,
        nullptr, Given, AST);
  }

  const auto &Plain = cast<CallExpr>(Call);
  const Decl *Callee = Plain.getDirectCallee();
  ArrayRef<const Expr *> Given(Plain.getArgs(), Plain.getNumArgs());
  QualType Type = Plain.getCallee()->getType();
  bool HasThis = takesThis(Callee);
  if (Type->isSpecificPlaceholderType(BuiltinType::BoundMember)) {
    Type = Expr::findBoundMemberType(Plain.getCallee());
    HasThis = true;
  } else {
    Type = Type->getPointeeType();
    // An operator lists its object among its arguments.
    if (HasThis && isa<CXXOperatorCallExpr>(Plain))
      Given = Given.drop_front();
  }
  if (Type.isNull() || !Type->isFunctionType())
    return {};
  return getVariants(*Type->castAs<FunctionType>(), HasThis, Callee, Given,
                     AST);
}

Prototypes getHelperPrototypes(StringRef Name, const ASTContext &AST) {
  Prototypes Variants;
  if ((Name.consume_front("__mul") || Name.consume_front("__div")) &&
      Name.size() == 3 && Name.ends_with("c3"))
    for (QualType Part : {AST.FloatTy, AST.DoubleTy, AST.LongDoubleTy,
                          AST.Float128Ty, AST.Float16Ty})
      Variants.push_back({AST.getComplexType(Part), {Part, Part, Part, Part}});
  return Variants;
}

static bool isOpenCall(const Stmt &Node) {
  if (const auto *Value = dyn_cast<Expr>(&Node);
      !Value || Value->isInstantiationDependent())
    return false;
  if (const auto *New = dyn_cast<CXXNewExpr>(&Node))
    return New->getOperatorNew() && New->getOperatorNew()->isVariadic();
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node))
    return Construct->getConstructor()->isVariadic();
  const auto *Call = dyn_cast<CallExpr>(&Node);
  if (!Call)
    return false;
  // Clang names a callee for `(p->*&C::f)()`, but calls it indirectly.
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (!Callee || isa<BinaryOperator>(Call->getCallee()->IgnoreParens()) ||
      Callee->isVariadic() || Callee->getBuiltinID() ||
      Callee->isMultiVersion() || !Callee->hasPrototype())
    return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  return Method && Method->isVirtual();
}

/// Appends the parts of \p Node whose code is emitted where \p Node is.
static void appendParts(const Stmt &Node, std::vector<const Stmt *> &Parts) {
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node))
    return llvm::append_range(Parts, Lambda->capture_inits());
  llvm::append_range(Parts, Node.children());
  if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(&Node))
    Parts.push_back(Argument->getExpr());
  else if (const auto *Initialiser = dyn_cast<CXXDefaultInitExpr>(&Node))
    Parts.push_back(Initialiser->getExpr());
  else if (const auto *List = dyn_cast<InitListExpr>(&Node))
    Parts.push_back(List->getArrayFiller());
}

std::vector<const Expr *> findOpenCalls(const Decl &Owner) {
  std::vector<const Stmt *> Pending;
  if (const auto *Variable = dyn_cast<VarDecl>(&Owner))
    Pending.push_back(Variable->getAnyInitializer());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Owner))
    for (const CXXCtorInitializer *Initialiser : Constructor->inits())
      Pending.push_back(Initialiser->getInit());
  Pending.push_back(Owner.getBody());

  // Visiting a node, then its parts from last to first, is the exact reverse of
  // finishing the parts before the node.
  std::vector<const Expr *> Calls;
  while (!Pending.empty()) {
    const Stmt *Node = Pending.back();
    Pending.pop_back();
    if (!Node)
      continue;
    if (isOpenCall(*Node))
      Calls.push_back(cast<Expr>(Node));
    appendParts(*Node, Pending);
  }
  std::ranges::reverse(Calls);
  return Calls;
}

} // namespace abismith
