#include "fuzz/faults/Faults.h"

#include "fuzz/emit/Emit.h"
#include "fuzz/generate/Generate.h"

#include "llvm/Transforms/Utils/Cloning.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace abismith;

/// A fault that broke the IR would be caught by the verifier, and would say
/// nothing about the oracle.
TEST(Faults, LeaveValidIR) {
  ScratchFolder Scratch = cantFail(ScratchFolder::create());
  for (const Triple &For :
       {Triple("x86_64-linux-gnu"), Triple("aarch64-linux-gnu")}) {
    Policy Shape{.Target = cantFail(archOfTriple(For.str())),
                 .Allowed = ~FeatureSet{Feature::StdString}};
    std::vector<Case> Cases;
    for (uint64_t Index = 0; Cases.size() < 30; ++Index)
      if (Case C = generate(1, Index, Shape); C.Lang == Dialect::CXX17)
        Cases.push_back(C);
    Program Source = emitBatch(Cases);

    for (bool Callee : {false, true}) {
      LLVMContext Context;
      auto Lifted = cantFail(
          translate(Source, {For, {2}, Lifting::Full, Callee}, Context));
      for (StringRef Name : cantFail(faultNames(For))) {
        Translation Copy{nullptr, CloneModule(*Lifted.front().ValueForm)};
        Expected<Product> Made = cantFail(makeFaultSide(Name, For))
                                     ->build({Source, Callee, 2, For, Context,
                                              Scratch, &Copy, false});
        EXPECT_EQ(toString(Made.takeError()), "") << Name.str();
      }
    }
  }
}
