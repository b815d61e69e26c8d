#include "oracle/copies/Counters.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/Endian.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace abismith {
namespace {

/// Before an instruction runs, one of its function's two counters grows.
struct Increment {
  Instruction *Before;
  unsigned Counter;
  Value *Amount;
};

struct Constructor {
  std::string Class;
  bool Moves;
  bool operator==(const Constructor &) const = default;
};

} // namespace

/// What \p Symbol constructs, if it is a copy or move constructor.
static std::optional<Constructor> asCopyOrMove(StringRef Symbol) {
  // The demangler points into the name, which must end with a null.
  std::string Name = Symbol.str();
  ItaniumPartialDemangler Parts;
  if (Parts.partialDemangle(Name.c_str()) || !Parts.isCtorOrDtor())
    return std::nullopt;
  auto Take = [](char *Text) {
    std::string Taken = Text ? Text : "";
    std::free(Text);
    return Taken;
  };
  std::string Class = Take(Parts.getFunctionDeclContextName(nullptr, nullptr));
  std::string Parameters = Take(Parts.getFunctionParameters(nullptr, nullptr));
  StringRef Rest = Parameters;
  if (!Rest.consume_front("(" + Class))
    return std::nullopt;
  Rest.consume_front(" const");
  Rest.consume_front(" volatile");
  if (Rest != "&)" && Rest != "&&)")
    return std::nullopt;
  return Constructor{Class, Rest == "&&)"};
}

static void findIncrements(CallBase &Call, Counters::What Counted,
                           SmallVectorImpl<Increment> &Found) {
  auto Number = [&](uint64_t N) {
    return ConstantInt::get(llvm::Type::getInt64Ty(Call.getContext()), N);
  };
  if (Counted == Counters::Constructions) {
    auto *Callee = dyn_cast<GlobalValue>(Call.getCalledOperand());
    auto Made = Callee ? asCopyOrMove(Callee->getName()) : std::nullopt;
    // A complete-object constructor may only forward to the base-object one.
    if (Made && Made != asCopyOrMove(Call.getFunction()->getName()))
      Found.push_back({&Call, Made->Moves, Number(1)});
    return;
  }
  auto Copy = [&](Value *Bytes) {
    Found.append({{&Call, 0, Number(1)}, {&Call, 1, Bytes}});
  };
  if (auto *Transfer = dyn_cast<MemTransferInst>(&Call))
    Copy(Transfer->getLength());
  for (unsigned No = 0; No < Call.arg_size(); ++No)
    if (llvm::Type *Passed = Call.getParamByValType(No))
      Copy(Number(Call.getDataLayout().getTypeAllocSize(Passed)));
}

static void writeAtExit(GlobalVariable &Table, StringRef Path) {
  Module &M = *Table.getParent();
  IRBuilder<> B(M.getContext());
  auto *Writer = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                  Function::InternalLinkage, "abi.write", M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Writer));
  auto Call = [&](StringRef Name, llvm::Type *Result, ArrayRef<Value *> Args) {
    auto Types = map_to_vector(Args, [](Value *V) { return V->getType(); });
    return B.CreateCall(
        M.getOrInsertFunction(Name, FunctionType::get(Result, Types, false)),
        Args);
  };
  IntegerType *SizeT = B.getIntPtrTy(M.getDataLayout());
  uint64_t Size = M.getDataLayout().getTypeAllocSize(Table.getValueType());
  Value *File = Call("fopen", B.getPtrTy(),
                     {B.CreateGlobalString(Path), B.CreateGlobalString("w")});
  Call("fwrite", SizeT,
       {&Table, ConstantInt::get(SizeT, Size), ConstantInt::get(SizeT, 1),
        File});
  Call("fclose", B.getInt32Ty(), {File});
  B.CreateRetVoid();
  // The lowest priority runs after the program's own destructors.
  appendToGlobalDtors(M, Writer, /*Priority=*/0);
}

Counters::Pair Counters::figuresOf(What Counted) {
  if (Counted == Copies)
    return {&CopyFigures::Copies, &CopyFigures::Bytes};
  return {&CopyFigures::CopyConstructions, &CopyFigures::MoveConstructions};
}

Counters::Counters(Module &M, What Counted, std::string Path)
    : Counted(Counted), Path(std::move(Path)) {
  SmallVector<Increment> Increments;
  for (Function &F : M) {
    size_t Before = Increments.size();
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        findIncrements(*Call, Counted, Increments);
    for (Increment &Own : drop_begin(Increments, Before))
      Own.Counter += 2 * Functions.size();
    if (Increments.size() > Before)
      Functions.push_back(F.getName().str());
  }
  if (empty())
    return;

  IRBuilder<> B(M.getContext());
  auto *Type = ArrayType::get(B.getInt64Ty(), 2 * Functions.size());
  auto *Table =
      new GlobalVariable(M, Type, false, GlobalValue::InternalLinkage,
                         Constant::getNullValue(Type), "abi.counters");
  Table->setAlignment(Align(8));
  for (auto [Before, Counter, Amount] : Increments) {
    B.SetInsertPoint(Before);
    B.CreateAtomicRMW(AtomicRMWInst::Add,
                      B.CreateConstGEP2_32(Type, Table, 0, Counter),
                      B.CreateZExt(Amount, B.getInt64Ty()), Align(8),
                      AtomicOrdering::Monotonic);
  }
  writeAtExit(*Table, this->Path);
}

bool Counters::addTo(FiguresByFunction &Figures) const {
  if (empty())
    return true;
  std::string Counts = expectedToOptional(readFile(Path)).value_or("");
  if (Counts.size() != 2 * sizeof(uint64_t) * Functions.size())
    return false;
  // Every target that the oracle runs is little-endian.
  const char *Next = Counts.data();
  for (const std::string &Name : Functions)
    for (auto Member : figuresOf(Counted)) {
      CopyFigures::Figure &Sum = Figures[Name].*Member;
      Sum = Sum.value_or(0) +
            support::endian::readNext<uint64_t, endianness::little>(Next);
    }
  return true;
}

} // namespace abismith
