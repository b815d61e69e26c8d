#include "oracle/lift/Lift.h"

#include "lowering/ValueForm.h"
#include "lowering/copies/CopyElimination.h"
#include "lowering/rewrite/Retype.h"
#include "oracle/lift/Assignments.h"
#include "oracle/lift/Bare.h"
#include "oracle/lift/Matcher.h"
#include "oracle/lift/Rewrite.h"
#include "oracle/support/Errors.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace abismith {
namespace {

/// How one function and its calls are lifted. A null plan leaves one alone.
struct FunctionPlan {
  Function *F;
  Match Own;
  SmallVector<std::pair<CallBase *, Match>, 0> Calls;
};

class Lifter {
public:
  Lifter(Module &M, clang::CodeGenerator &Generator, clang::ASTContext &AST,
         Lifting Mode)
      : M(M), IsBare(Mode == Lifting::Bare), Signatures(Generator, AST, Types),
        Bare(Types, M.getDataLayout()), Writer(M) {
    if (Expected<const Target &> Found = findTarget(M.getTargetTriple()))
      Classifier = &*Found;
    else
      consumeError(Found.takeError());
  }

  Expected<LiftStats> run();

private:
  FunctionPlan plan(Function &F);
  void apply(const FunctionPlan &Plan);
  Match admit(Match Found);
  void count(Match Found);
  template <typename Site> void describe(Site &Lifted, const Arrangement &A);

  Module &M;
  bool IsBare;
  const Target *Classifier = nullptr;
  TypeContext Types;
  Matcher Signatures;
  BareTypes Bare;
  SignatureWriter Writer;
  std::vector<Retyped> Replaced;
  LiftStats Stats;
};

} // namespace

/// Drops a plan whose value form could not be lowered again.
Match Lifter::admit(Match Found) {
  if (!Found.Plan)
    return Found;
  const Signature &Sig = Found.Plan->Sig;
  bool IsKnown =
      Sig.Convention == CallingConv::C ||
      (Classifier && !IsBare &&
       !errorToBool(Classifier->classify(Sig, M.getDataLayout()).takeError()));
  if (!IsKnown || (IsBare && !Bare.suffice(*Found.Plan)))
    Found.Plan = nullptr;
  return Found;
}

/// A `musttail` call must keep the type of its caller, so they are lifted
/// together or not at all. One with an ellipsis forwards what it cannot name.
static void reconcileTailCalls(FunctionPlan &Plan) {
  auto IsSame = [](ValueType A, ValueType B) { return A.IR == B.IR; };
  const Arrangement *Own = Plan.Own.Plan;
  auto TailCalls = make_filter_range(
      Plan.Calls, [](auto &Site) { return Site.first->isMustTailCall(); });
  if (all_of(TailCalls, [&](auto &Site) {
        const Arrangement *Tail = Site.second.Plan;
        return Own && Tail && !Own->Sig.IsVariadic &&
               IsSame(Own->Sig.Result, Tail->Sig.Result) &&
               equal(Own->Sig.Arguments, Tail->Sig.Arguments, IsSame);
      }))
    return;
  Plan.Own.Plan = nullptr;
  for (auto &Site : TailCalls)
    Site.second.Plan = nullptr;
}

FunctionPlan Lifter::plan(Function &F) {
  FunctionPlan Plan{&F, admit(Signatures.find(F)), {}};
  if (F.hasFnAttribute(Attribute::Naked))
    Plan.Own.Plan = nullptr;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && isValueForm(*Call))
      Plan.Calls.emplace_back(Call, admit(Signatures.find(*Call)));
  reconcileTailCalls(Plan);
  return Plan;
}

void Lifter::count(Match Found) {
  if (Found.HasAggregate)
    ++(Found.Plan ? Stats.Lifted : Stats.NotLifted);
}

template <typename Site>
void Lifter::describe(Site &Lifted, const Arrangement &A) {
  if (!IsBare)
    Writer.write(Lifted, Bare.omit(A.Sig));
}

void Lifter::apply(const FunctionPlan &Plan) {
  Function *F = Plan.F;
  if (!F->isDeclaration())
    count(Plan.Own);
  if (Plan.Own.Plan) {
    F = &liftFunction(*F, *Plan.Own.Plan, IsBare);
    describe(*F, *Plan.Own.Plan);
    if (F != Plan.F)
      Replaced.push_back({Plan.F, F});
  } else {
    markLowered(*F);
  }

  SmallVector<CallSite> Lifted;
  for (auto [Call, Found] : Plan.Calls) {
    count(Found);
    if (!Found.Plan) {
      markLowered(*Call);
      continue;
    }
    Lifted.push_back({&liftCall(*Call, *Found.Plan, IsBare), Found.Plan});
    describe(*Lifted.back().Call, *Found.Plan);
  }
  foldAssignments(Lifted);

  // A bare type may be assigned where it was initialised, and owns its padding.
  if (IsBare)
    for (Instruction &I : instructions(*F))
      for (StringRef Kind : {InitMetadata, BytesMetadata})
        I.setMetadata(Kind, nullptr);
}

Expected<LiftStats> Lifter::run() {
  std::vector<FunctionPlan> Plans;
  for (Function &F : M)
    if (isValueForm(F))
      Plans.push_back(plan(F));
  if (!Signatures.Refusal.empty())
    return inputError("{0}: {1}", M.getName(), Signatures.Refusal);
  for (const FunctionPlan &Plan : Plans)
    apply(Plan);
  redirectUses(Replaced);
  for (Retyped Each : Replaced)
    Each.Old->eraseFromParent();
  return Stats;
}

Expected<LiftStats> liftModule(Module &M, clang::CodeGenerator &Generator,
                               clang::ASTContext &AST, Lifting Mode) {
  return Lifter(M, Generator, AST, Mode).run();
}

} // namespace abismith
