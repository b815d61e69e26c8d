#include "fuzz/targets/ir/ModuleInput.h"

#include "fuzz/targets/Engine.h"
#include "fuzz/targets/ir/Strategies.h"
#include "oracle/frontend/ReadIR.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace abismith;

std::unique_ptr<Module> abismith::readModule(StringRef Text,
                                             LLVMContext &Context) {
  // LLVM's bitcode reader does not survive damaged input.
  if (identify_magic(Text) == file_magic::bitcode)
    return nullptr;
  return expectedToOptional(
             readIR({"", Text.str(), Language::IR}, Triple(), Context))
      .value_or(nullptr);
}

std::string abismith::writeModule(const Module &M) {
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

static std::unique_ptr<Module> readOrStartOver(StringRef Text,
                                               LLVMContext &Context) {
  std::unique_ptr<Module> M = readModule(Text, Context);
  return M ? std::move(M) : readModule("", Context);
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  Random R(Seed);
  LLVMContext Context;
  auto Propose = [&]() -> std::string {
    std::unique_ptr<Module> M = readOrStartOver(asText(Data, Size), Context);
    bool IsFull = Size > MaxSize - MaxSize / 8;
    // A strategy may break a rule of the verifier, and then needs no undoing.
    for (unsigned Steps = R.between(1, 3); Steps != 0; --Steps) {
      mutateModule(*M, R, IsFull);
      if (verifyModule(*M))
        return "";
    }
    return writeModule(*M);
  };
  return emitMutant(Propose, Data, MaxSize);
}

/// Moves the functions and variables of \p From into \p Into. Clashing names
/// get a suffix, except those of intrinsics.
static void transplant(Module &From, Module &Into) {
  StripDebugInfo(From);
  for (GlobalObject &Object : From.global_objects())
    Object.setComdat(nullptr);
  for (Function &F : make_early_inc_range(From))
    if (Function *Twin = Into.getFunction(F.getName());
        Twin && F.isIntrinsic()) {
      F.replaceAllUsesWith(Twin);
    } else {
      F.removeFromParent();
      Into.getFunctionList().push_back(&F);
    }
  for (GlobalVariable &Variable : make_early_inc_range(From.globals())) {
    Variable.removeFromParent();
    Into.insertGlobalVariable(&Variable);
  }
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *First,
                                            size_t FirstSize,
                                            const uint8_t *Second,
                                            size_t SecondSize, uint8_t *Out,
                                            size_t MaxSize, unsigned Seed) {
  Random R(Seed);
  LLVMContext Context;
  std::unique_ptr<Module> From =
      readOrStartOver(asText(Second, SecondSize), Context);
  std::unique_ptr<Module> Into =
      readOrStartOver(asText(First, FirstSize), Context);
  if (!From->alias_empty() || !From->ifunc_empty())
    return 0;
  transplant(*From, *Into);
  // The strategies need a valid module, so a broken one is not tried again.
  bool Broken = verifyModule(*Into);
  auto Propose = [&]() -> std::string {
    if (Broken)
      return "";
    mutateModule(*Into, R, /*IsFull=*/true);
    Broken = verifyModule(*Into);
    return Broken ? "" : writeModule(*Into);
  };
  return emitMutant(Propose, Out, MaxSize);
}
