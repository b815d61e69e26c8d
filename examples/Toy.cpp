// A toy front end: `toy -4 csqrt conj` compiles a program that applies
// functions of <complex.h> to a number and prints the result. It passes the
// number as a plain LLVM struct, and knows nothing of any ABI.

#include "lowering/Lowering.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

int main(int Count, char **Words) {
  ExitOnError Check("toy: ");
  double Start = 0;
  if (Count < 2 || StringRef(Words[1]).getAsDouble(Start))
    Check(createStringError("usage: toy NUMBER [FUNCTION...]"));

  LLVMContext Context;
  Module M("toy", Context);
  IRBuilder<> B(Context);
  auto *Main = Function::Create(FunctionType::get(B.getInt32Ty(), false),
                                Function::ExternalLinkage, "main", M);
  B.SetInsertPoint(BasicBlock::Create(Context, "entry", Main));

  // This is `float complex`, which x86-64 packs into one register.
  StructType *Complex = StructType::get(B.getFloatTy(), B.getFloatTy());
  Value *Z =
      ConstantStruct::get(Complex, ConstantFP::get(B.getFloatTy(), Start),
                          ConstantFP::getZero(B.getFloatTy()));
  for (StringRef Name : ArrayRef(Words + 2, Words + Count))
    Z = B.CreateCall(M.getOrInsertFunction(Name.str() + "f", Complex, Complex),
                     Z);

  auto GetPart = [&](unsigned I) {
    return B.CreateFPExt(B.CreateExtractValue(Z, I), B.getDoubleTy());
  };
  auto *Printf = FunctionType::get(B.getInt32Ty(), B.getPtrTy(), true);
  B.CreateCall(M.getOrInsertFunction("printf", Printf),
               {B.CreateGlobalString("%g%+gi\n"), GetPart(0), GetPart(1)});
  B.CreateRet(B.getInt32(0));

  // The module names no target, so it is lowered for the host.
  Check(abismith::lowerModule(M));
  outs() << M;
}
