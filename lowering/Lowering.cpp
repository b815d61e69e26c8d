#include "lowering/Lowering.h"

#include "lowering/copies/CopyElimination.h"
#include "lowering/rewrite/Rewriter.h"

#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace abismith {

static Error inFunction(const Function &F, Error E) {
  return createStringError("cannot lower '" + F.getName() +
                           "': " + toString(std::move(E)));
}

/// Completes the target of \p M as `llc` would, and finds its classifier.
static Expected<const Target &> chooseTarget(Module &M,
                                             const LoweringOptions &Options) {
  if (M.getTargetTriple().empty())
    M.setTargetTriple(Triple(sys::getDefaultTargetTriple()));
  Expected<const Target &> Chosen =
      Options.Classifier ? Expected<const Target &>(*Options.Classifier)
                         : findTarget(M.getTargetTriple());
  if (Chosen && M.getDataLayout().isDefault())
    M.setDataLayout(M.getTargetTriple().computeDataLayout());
  return Chosen;
}

/// Gives `Work.F` its lowered type. The body still uses the old arguments.
static void lowerPrototype(Job &Work, Planner &Plans) {
  Function *Old = Work.F;
  Old->setMetadata(SignatureMetadata, nullptr);
  AttributeList Attrs = Plans.getAttributes(*Work.Own, Old->getAttributes(),
                                            !Old->isDeclaration());
  if (!Work.Own->keepsEverything()) {
    Function *New = Function::Create(Work.Own->Lowered.Type, Old->getLinkage(),
                                     Old->getAddressSpace());
    Old->getParent()->getFunctionList().insert(Old->getIterator(), New);
    New->copyAttributesFrom(Old);
    New->setComdat(Old->getComdat());
    New->copyMetadata(Old, /*Offset=*/0);
    // It numbers parameters, and is only a hint.
    New->setMetadata(LLVMContext::MD_callback, nullptr);
    New->takeName(Old);
    New->splice(New->end(), Old);
    Old->replaceAllUsesWith(New);
    Work.F = New;
    Work.Original = Old;
  }
  Work.F->setAttributes(Attrs);
}

Expected<LoweringStats> lowerModule(Module &M, const LoweringOptions &Options) {
  Expected<const Target &> Classifier = chooseTarget(M, Options);
  if (!Classifier)
    return Classifier.takeError();

  // A call may take its signature from its callee, so all are read first.
  Planner Plans(M, *Classifier);
  std::vector<Job> Jobs;
  for (Function &F : M) {
    Expected<Job> Work = Plans.plan(F);
    if (!Work)
      return inFunction(F, Work.takeError());
    if (Work->Own || !Work->Calls.empty())
      Jobs.push_back(std::move(*Work));
  }
  for (Job &Work : Jobs)
    if (Work.Own)
      lowerPrototype(Work, Plans);

  ModuleState State{Plans, Options.ElideCopies};
  std::vector<Function *> Bodies;
  Error Failures = Error::success();
  for (const Job &Work : Jobs) {
    if (!Work.F->isDeclaration()) {
      Bodies.push_back(Work.F);
      if (Error E = rewriteBody(Work, State))
        Failures =
            joinErrors(std::move(Failures), inFunction(*Work.F, std::move(E)));
    }
    if (Work.Original)
      Work.Original->eraseFromParent();
  }
  if (Failures)
    return Failures;

  if (Options.ElideCopies)
    eliminateCopies(Bodies, Options.Rules, State.Stats);
  return State.Stats;
}

} // namespace abismith
