#include "fuzz/typed/CaseReducer.h"

#include <gtest/gtest.h>

using namespace abismith;
using llvm::ArrayRef;
using llvm::cantFail;
using model::Scalar;
using model::scalarType;

namespace {

Failure wrongValue(Role Caller, Role Callee) {
  return {FailureKind::Value, Caller, Callee};
}

/// A route on which each case has the failures that \p FailuresOf gives.
template <std::vector<Failure> (*FailuresOf)(const Case &)>
llvm::Expected<BatchVerdict> judge(const abismith::Setup &S,
                                   ArrayRef<Case> Cases) {
  BatchVerdict Out;
  for (const Case &C : Cases) {
    Verdict &V = Out.Cases.emplace_back(Verdict{.Failures = FailuresOf(C)});
    std::erase_if(V.Failures, [&](const Failure &F) {
      return S.Focus &&
             (F.Caller != S.Focus->Caller || F.Callee != S.Focus->Callee);
    });
    V.conclude(/*SubjectIsExact=*/false);
  }
  return Out;
}

Suspect suspect(const Route &Via, const Case &C) {
  return {C, cantFail(Via.judgeAlone({}, C))};
}

/// The sides disagree on any argument. The reference fails on a lone one.
std::vector<Failure> twoBugs(const Case &C) {
  std::vector<Failure> All;
  if (!C.Arguments.empty())
    All.push_back(wrongValue(Role::Reference, Role::Subject));
  if (C.Arguments.size() == 1)
    All.push_back(wrongValue(Role::Reference, Role::Reference));
  return All;
}

TEST(CaseReducer, KeepsTheBlameThatOnePairingWouldLose) {
  Route Via{"mock", judge<twoBugs>};
  Case Large;
  Large.Arguments.resize(6, {scalarType(Scalar::Double)});
  Suspect Small = cantFail(CaseReducer({}, Via).reduce(
      suspect(Via, Large), [](const Case &) { return true; }));
  EXPECT_EQ(Small.Seen.Blamed, Blame::Disagreement);
  EXPECT_EQ(Small.Failing.Arguments.size(), 2U);
}

/// A record takes a register on one side only.
std::vector<Failure> strayRegister(const Case &C) {
  std::vector<Failure> All = {{FailureKind::Signature}};
  if (C.Arguments.size() > 1 && C.Arguments.front().Ty.isRecord())
    All.push_back(wrongValue(Role::Subject, Role::Reference));
  return All;
}

TEST(CaseReducer, TurnsASignatureIntoAWrongValueWhereItCan) {
  Route Via{"mock", judge<strayRegister>};
  abismith::Setup Sides;
  CaseReducer Reducer(Sides, Via);
  std::optional<Suspect> Felt =
      cantFail(Reducer.provoke(suspect(Via, {.Result = model::structOf({})})));
  EXPECT_TRUE(Felt && Felt->Seen.Failures.front().Kind == FailureKind::Value);
  EXPECT_FALSE(cantFail(Reducer.provoke(suspect(Via, {}))));
}

} // namespace
