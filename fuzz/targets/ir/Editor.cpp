#include "fuzz/targets/ir/Editor.h"

#include "lowering/copies/CopyElimination.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace abismith {

static constexpr unsigned MaxDepth = 3;

/// Whether an instruction may go in front of \p I.
static bool canPrecede(const Instruction &I) {
  const CallInst *Tail = I.getParent()->getTerminatingMustTailCall();
  return !isa<PHINode>(I) && !I.isEHPad() && !(Tail && Tail->comesBefore(&I));
}

Editor::Editor(Module &M, Random &R) : IRBuilder(M.getContext()), M(M), R(R) {
  auto Note = [&](Type *T) {
    if (T->isAggregateType() && T->isSized() && !T->isScalableTy())
      Aggregates.push_back(T);
  };
  if (all_of(M, [](Function &F) { return F.isDeclaration(); }))
    define(*declareFunction());
  std::vector<Instruction *> Places;
  for (Function &F : M) {
    for_each(F.getFunctionType()->subtypes(), Note);
    for (Instruction &I : instructions(F)) {
      auto *Local = dyn_cast<AllocaInst>(&I);
      Note(Local ? Local->getAllocatedType() : I.getType());
      if (canPrecede(I) && (!Local || Places.empty()))
        Places.push_back(&I);
    }
  }
  SetInsertPoint(R.oneOf(Places));
}

Type *Editor::anyScalar() {
  if (R.chance(70))
    return R.oneOf(std::array<Type *, 7>{
        getInt8Ty(), getInt16Ty(), getInt32Ty(), getInt64Ty(), getFloatTy(),
        getDoubleTy(), getPtrTy()});
  if (R.chance(40))
    return FixedVectorType::get(
        R.oneOf(std::array<Type *, 7>{getInt1Ty(), getInt8Ty(), getInt32Ty(),
                                      getInt128Ty(), getHalfTy(), getFloatTy(),
                                      getPtrTy()}),
        R.between(1, 9));
  return R.oneOf(std::array<Type *, 9>{
      getInt1Ty(), getInt128Ty(), getIntNTy(R.between(1, 200)), getHalfTy(),
      getBFloatTy(), Type::getX86_FP80Ty(Context), Type::getFP128Ty(Context),
      Type::getPPC_FP128Ty(Context), getPtrTy(/*AddrSpace=*/1)});
}

Type *Editor::anyAggregate(unsigned Depth) {
  if (!Aggregates.empty() && R.chance(Depth ? 40 : 80))
    return R.oneOf(Aggregates);
  if (R.chance(20))
    return ArrayType::get(anyType(Depth + 1), R.below(R.chance(90) ? 5 : 200));
  SmallVector<Type *> Fields(R.below(5));
  for (Type *&Field : Fields)
    Field = anyType(Depth + 1);
  bool Packed = R.chance(10);
  return R.chance(50) ? StructType::get(Context, Fields, Packed)
                      : StructType::create(Context, Fields, "S", Packed);
}

Type *Editor::anyType(unsigned Depth) {
  return Depth < MaxDepth && R.chance(Depth ? 20 : 60) ? anyAggregate(Depth)
                                                       : anyScalar();
}

Function *Editor::declareFunction() {
  Type *Result = R.chance(15) ? getVoidTy() : anyType();
  SmallVector<Type *> Parameters(R.below(R.chance(85) ? 4 : 11));
  for (Type *&Parameter : Parameters)
    Parameter = R.chance(25) ? getPtrTy() : anyType();
  return Function::Create(FunctionType::get(Result, Parameters, R.chance(10)),
                          GlobalValue::ExternalLinkage, "f", M);
}

void Editor::define(Function &F) {
  SetInsertPoint(BasicBlock::Create(Context, "", &F));
  for (Argument &Parameter : F.args())
    if (Parameter.getType()->isAggregateType() && R.chance(70))
      CreateStore(&Parameter, addLocal(Parameter.getType()));
  Type *Result = F.getReturnType();
  if (Result->isVoidTy())
    CreateRetVoid();
  else
    CreateRet(CreateLoad(Result, addLocal(Result)));
}

Value *Editor::existing(Type *T) {
  SmallVector<Value *> Found;
  for (Argument &Parameter : function().args())
    if (Parameter.getType() == T)
      Found.push_back(&Parameter);
  DominatorTree Dominators(function());
  for (Instruction &I : instructions(function()))
    if (I.getType() == T && Dominators.dominates(&I, &*GetInsertPoint()))
      Found.push_back(&I);
  return Found.empty() ? nullptr : R.oneOf(Found);
}

Constant *Editor::constantOf(Type *T) {
  if (R.chance(15))
    return R.chance(50) ? PoisonValue::get(T) : UndefValue::get(T);
  if (T->isIntegerTy())
    return ConstantInt::get(T, R.below(2));
  auto *Struct = dyn_cast<StructType>(T);
  if (!Struct || R.chance(50))
    return Constant::getNullValue(T);
  SmallVector<Constant *> Fields;
  for (Type *Field : Struct->elements())
    Fields.push_back(constantOf(Field));
  return ConstantStruct::get(Struct, Fields);
}

AllocaInst *Editor::addLocal(Type *T) {
  BasicBlock &Entry = function().getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(T);
}

Value *Editor::valueOf(Type *T) {
  if (Value *Known = R.chance(60) ? existing(T) : nullptr)
    return Known;
  if (!T->isSized())
    return PoisonValue::get(T);
  if (R.chance(25))
    return constantOf(T);
  return CreateLoad(T, addressFor(T));
}

Value *Editor::addressFor(Type *T) {
  if (Value *Known = R.chance(60) ? existing(getPtrTy()) : nullptr)
    return Known;
  switch (R.below(8)) {
  case 0:
    return new GlobalVariable(M, T, /*isConstant=*/R.chance(20),
                              GlobalValue::ExternalLinkage, nullptr, "g");
  case 1: {
    Type *Outer =
        StructType::get(Context, {anyScalar(), T, getInt8Ty()}, R.chance(30));
    return CreateStructGEP(Outer, addLocal(Outer), 1);
  }
  case 2:
    return CreateInBoundsGEP(T, addLocal(ArrayType::get(T, 3)),
                             valueOf(getInt64Ty()));
  case 3:
    return CreateAlloca(T, R.chance(50) ? valueOf(getInt32Ty()) : nullptr);
  default:
    return addLocal(T);
  }
}

void Editor::use(Value *V) {
  Type *T = V->getType();
  if (!T->isSized() || R.chance(10))
    return;
  SmallVector<Use *> Operands;
  for (Instruction &Later :
       make_range(GetInsertPoint(), GetInsertBlock()->end()))
    for (Use &Operand : Later.operands())
      if (Operand->getType() == T)
        Operands.push_back(&Operand);
  if (!Operands.empty() && R.chance(50)) {
    R.oneOf(Operands)->set(V);
    return;
  }
  StoreInst *Store = CreateStore(V, addressFor(T));
  if (R.chance(40))
    Store->setMetadata(InitMetadata, MDNode::get(Context, {}));
}

} // namespace abismith
