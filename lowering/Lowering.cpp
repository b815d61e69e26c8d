#include "lowering/Lowering.h"

#include "lowering/copies/CopyElimination.h"
#include "lowering/rewrite/Retype.h"
#include "lowering/rewrite/Rewriter.h"

#include "llvm/IR/DebugInfoMetadata.h"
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
    Work.F = &retype(*Old, Work.Own->Lowered.Type);
    Work.Original = Old;
  }
  Work.F->setAttributes(Attrs);
}

static Error lowerBody(const Job &Work, ModuleState &State) {
  if (Error E = rewriteBody(Work, State))
    return E;
  if (Work.F->hasFnAttribute(Attribute::Naked) &&
      any_of(Work.F->args(), [](Argument &A) { return !A.use_empty(); }))
    return createStringError("a naked function cannot use a hidden pointer");
  return Error::success();
}

/// A call whose type was not that of \p F may match it once lowered. It can
/// then be inlined, for which it needs a location.
static void locateCallsOf(Function &F) {
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallBase>(U);
        Call && Call->getCalledFunction() == &F && !Call->getDebugLoc())
      if (DISubprogram *Scope = Call->getFunction()->getSubprogram())
        Call->setDebugLoc(DILocation::get(F.getContext(), 0, 0, Scope));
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
  std::vector<Retyped> Replaced;
  for (Job &Work : Jobs) {
    if (Work.Own)
      lowerPrototype(Work, Plans);
    if (Work.Original)
      Replaced.push_back({Work.Original, Work.F});
  }
  redirectUses(Replaced);

  ModuleState State{Plans, Options.ElideCopies};
  std::vector<Function *> Bodies;
  Error Failures = Error::success();
  for (const Job &Work : Jobs) {
    if (!Work.F->isDeclaration()) {
      Bodies.push_back(Work.F);
      if (Error E = lowerBody(Work, State))
        Failures =
            joinErrors(std::move(Failures), inFunction(*Work.F, std::move(E)));
    }
    if (Work.Original)
      Work.Original->eraseFromParent();
  }
  if (Failures)
    return Failures;
  for (Function &F : M)
    if (F.getSubprogram())
      locateCallsOf(F);

  if (Options.ElideCopies)
    eliminateCopies(Bodies, Options.Rules, State.Stats);
  return State.Stats;
}

} // namespace abismith
