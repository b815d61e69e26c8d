// The strategies that add or remove code.
#include "fuzz/targets/ir/Editor.h"
#include "fuzz/targets/ir/Strategies.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace abismith {

void addFunction(Editor &E) { E.define(*E.declareFunction()); }

static CallInst *emitCall(Editor &E, FunctionType *Prototype, Value *Callee) {
  SmallVector<Value *> Arguments;
  for (Type *Parameter : Prototype->params())
    Arguments.push_back(Parameter == E.getPtrTy() ? E.addressFor(E.anyType())
                                                  : E.valueOf(Parameter));
  while (Prototype->isVarArg() && E.R.chance(60))
    Arguments.push_back(E.valueOf(E.anyType()));
  return E.CreateCall(Prototype, Callee, Arguments);
}

void addCall(Editor &E) {
  SmallVector<Function *> Known;
  for (Function &F : E.M)
    if (!F.isIntrinsic())
      Known.push_back(&F);
  Function *Model = E.R.chance(50) ? E.R.oneOf(Known) : E.declareFunction();
  // The callee may be unknown, or of another type.
  Value *Callee = E.R.chance(80)   ? Model
                  : E.R.chance(70) ? E.valueOf(E.getPtrTy())
                                   : E.R.oneOf(Known);
  CallInst *Call = emitCall(E, Model->getFunctionType(), Callee);
  Call->setTailCall(E.R.chance(10));
  E.use(Call);
}

void addMustTailCall(Editor &E) {
  Instruction *Return = E.anyInstruction<ReturnInst>();
  if (!Return || Return->getParent()->getTerminatingMustTailCall())
    return;
  Function &F = E.function();
  E.SetInsertPoint(Return);
  CallInst *Call = emitCall(E, F.getFunctionType(),
                            E.R.chance(50) ? &F : E.valueOf(E.getPtrTy()));
  Call->setTailCallKind(CallInst::TCK_MustTail);
  if (Return->getNumOperands() != 0)
    Return->setOperand(0, Call);
}

void makeInvoke(Editor &E) {
  auto *Call = cast_if_present<CallInst>(E.anyInstruction<CallInst>());
  if (!Call || Call->isMustTailCall() || Call->getIntrinsicID())
    return;
  Function &F = E.function();
  F.setPersonalityFn(cast<Constant>(
      E.M.getOrInsertFunction("__gxx_personality_v0",
                              FunctionType::get(E.getInt32Ty(), true))
          .getCallee()));
  BasicBlock *Handler = BasicBlock::Create(E.getContext(), "", &F);
  E.SetInsertPoint(Handler);
  LandingPadInst *Caught =
      E.CreateLandingPad(StructType::get(E.getPtrTy(), E.getInt32Ty()), 0);
  Caught->setCleanup(true);
  E.SetInsertPoint(E.CreateResume(Caught));
  changeToInvokeAndSplitBasicBlock(Call, Handler);
  if (E.R.chance(50))
    addCopy(E);
}

void addAggregateOperation(Editor &E) {
  Type *T = E.anyAggregate();
  Value *Whole = E.valueOf(T);
  SmallVector<unsigned> Path;
  Type *Part = T;
  while (Part->isAggregateType() && (Path.empty() || E.R.chance(50))) {
    unsigned Count = Part->isArrayTy() ? Part->getArrayNumElements()
                                       : Part->getStructNumElements();
    if (Count == 0)
      break;
    Path.push_back(E.R.below(Count));
    Part = ExtractValueInst::getIndexedType(T, Path);
  }

  // IRBuilder would fold constants away.
  unsigned Choice = E.R.below(Path.empty() ? 2 : 6);
  Instruction *Operation = nullptr;
  if (Choice == 0) {
    Operation = new FreezeInst(Whole);
  } else if (Choice == 1) {
    Value *Condition = E.valueOf(E.getInt1Ty());
    Operation = SelectInst::Create(Condition, Whole, E.valueOf(T));
  } else if (Choice < 4) {
    Operation = ExtractValueInst::Create(Whole, Path);
  } else {
    Operation = InsertValueInst::Create(Whole, E.valueOf(Part), Path);
  }
  E.use(E.Insert(Operation));
}

void addDiamond(Editor &E) {
  Instruction *Join = &*E.GetInsertPoint();
  std::array<Instruction *, 2> Ends{};
  SplitBlockAndInsertIfThenElse(E.valueOf(E.getInt1Ty()), Join, &Ends[0],
                                &Ends[1]);
  Type *T = E.anyAggregate();
  E.SetInsertPoint(Join);
  PHINode *Phi = E.CreatePHI(T, Ends.size());
  for (Instruction *End : Ends) {
    E.SetInsertPoint(End);
    if (E.R.chance(30))
      addCall(E);
    Phi->addIncoming(E.valueOf(T), End->getParent());
  }
  E.SetInsertPoint(Join);
  E.use(Phi);
}

/// Repeats the end of a block, with phis that may feed one another.
void addLoop(Editor &E) {
  Type *T = E.anyAggregate();
  Value *Initial = E.valueOf(T);
  BasicBlock *Before = E.GetInsertBlock();
  if (Before->getTerminatingMustTailCall())
    return;
  BasicBlock *Body = Before->splitBasicBlock(E.GetInsertPoint());
  BasicBlock *After = Body->splitBasicBlock(Body->getTerminator());
  E.SetInsertPoint(&Body->front());
  SmallVector<PHINode *, 2> Phis(E.R.below(3));
  for (PHINode *&Phi : Phis) {
    Phi = E.CreatePHI(T, 2);
    Phi->addIncoming(Initial, Before);
  }
  for (PHINode *Phi : Phis)
    E.use(Phi);
  E.SetInsertPoint(Body->getTerminator());
  for (PHINode *Phi : Phis)
    Phi->addIncoming(E.valueOf(T), Body);
  Value *Again = E.valueOf(E.getInt1Ty());
  ReplaceInstWithInst(Body->getTerminator(),
                      BranchInst::Create(Body, After, Again));
}

void addCopy(Editor &E) {
  Type *T = E.anyType();
  if (E.R.chance(50))
    return E.use(E.valueOf(T));
  Value *To = E.addressFor(T), *From = E.addressFor(T);
  const DataLayout &Layout = E.M.getDataLayout();
  unsigned Size = Layout.getTypeAllocSize(T);
  Value *Length = E.R.chance(5)
                      ? E.valueOf(E.getInt64Ty())
                      : E.getInt64(E.R.chance(80) ? Size : E.R.below(Size + 2));
  Align Alignment = Layout.getABITypeAlign(T);
  if (E.R.chance(15))
    E.CreateMemSet(To, E.getInt8(0), Length, Alignment);
  else
    E.CreateMemTransferInst(E.R.chance(85) ? Intrinsic::memcpy
                                           : Intrinsic::memmove,
                            To, Alignment, From, Alignment, Length,
                            /*isVolatile=*/E.R.chance(5));
}

void addLifetime(Editor &E) {
  Instruction *Local = E.anyInstruction<AllocaInst>();
  if (!Local)
    return;
  E.CreateLifetimeStart(Local);
  if (E.R.chance(70))
    E.SetInsertPoint(E.GetInsertBlock()->getTerminator());
  E.CreateLifetimeEnd(Local);
}

void removeFunction(Editor &E) {
  Function &Victim = E.function();
  Victim.deleteBody();
  Victim.setComdat(nullptr);
  for (GlobalObject &Object : make_early_inc_range(E.M.functions()))
    if (Object.isDeclaration() && Object.use_empty())
      Object.eraseFromParent();
  for (GlobalVariable &Variable : make_early_inc_range(E.M.globals()))
    if (Variable.use_empty())
      Variable.eraseFromParent();
}

} // namespace abismith
