#include "fuzz/ir/Flow.h"

#include "fuzz/generate/Random.h"
#include "oracle/support/Errors.h"

#include <set>

using namespace llvm;

namespace abismith::ir {

using Block = std::vector<Step>;

static constexpr Weighted<Op> Weights[] = {
#define STEP(Id, Name, Weight) {Op::Id, Weight},
#include "fuzz/ir/Steps.def"
};
static constexpr unsigned MaxNesting = 2;

static Shape generateShape(Random &R, unsigned Depth) {
  Shape Type{Scalar(R.below(namesOf(Scalar()).size()))};
  if (Depth == 0 || (Depth < MaxNesting && R.chance(20)))
    for (unsigned Left = R.between(1, 4); Left; --Left)
      Type.Members.push_back(generateShape(R, Depth + 1));
  if (Depth && R.chance(25))
    Type.Length = R.between(1, 4);
  return Type;
}

static Block generateBlock(Random &R, unsigned Length, unsigned Depth) {
  // Steps that share a place or follow a value are the ones that interact.
  unsigned Favourite = R.below(16);
  auto Place = [&] { return R.chance(50) ? Favourite : R.below(16); };
  auto Value = [&] { return R.chance(65) ? 0 : R.below(6); };
  Block Steps;
  while (Steps.size() < Length) {
    Step S{R.pick(Weights), Place(), Place(), Value(), Value(), R.below(60)};
    if (S.Does == Op::Branch || S.Does == Op::Phi || S.Does == Op::Loop) {
      if (Depth == MaxNesting)
        continue;
      S.Body = generateBlock(R, R.between(1, 4), Depth + 1);
      if (S.Does != Op::Loop)
        S.Else = generateBlock(R, R.below(3), Depth + 1);
    }
    Steps.push_back(std::move(S));
  }
  return Steps;
}

Flow generateFlow(uint64_t Seed, uint64_t Index) {
  Random R(Seed, Index);
  Flow Case{generateShape(R, 0)};
  for (unsigned Left = R.between(2, 3); Left; --Left) {
    Block &Body =
        Case.Functions.emplace_back(generateBlock(R, R.between(2, 8), 0));
    if (R.chance(50))
      Body.push_back({Op::ReturnSlot});
  }
  return Case;
}

static std::vector<Shape> shrink(const Shape &Type, bool IsMember) {
  std::vector<Shape> Simpler;
  if (IsMember && (Type.Leaf != Scalar::I64 || !Type.Members.empty()))
    Simpler.push_back({.Length = Type.Length});
  if (Type.Length)
    --Simpler.emplace_back(Type).Length;
  for (size_t I = 0; I != Type.Members.size(); ++I) {
    if (Type.Members.size() > 1) {
      auto &Members = Simpler.emplace_back(Type).Members;
      Members.erase(Members.begin() + I);
    }
    for (Shape &Member : shrink(Type.Members[I], /*IsMember=*/true))
      Simpler.emplace_back(Type).Members[I] = std::move(Member);
  }
  return Simpler;
}

/// Blocks with a run of steps removed, or with one step replaced by its own.
static std::vector<Block> cut(const Block &Steps) {
  std::vector<Block> Simpler;
  auto Replace = [&](size_t At, size_t Count, const Block &With) {
    Block &New = Simpler.emplace_back(Steps);
    New.insert(New.erase(New.begin() + At, New.begin() + At + Count),
               With.begin(), With.end());
  };
  for (size_t Run = Steps.size(); Run; Run /= 2)
    for (size_t At = 0; At + Run <= Steps.size(); At += Run)
      Replace(At, Run, {});
  for (size_t I = 0; I != Steps.size(); ++I)
    for (Block Step::*Part : {&Step::Body, &Step::Else}) {
      if (!(Steps[I].*Part).empty())
        Replace(I, 1, Steps[I].*Part);
      for (Block &Inner : cut(Steps[I].*Part))
        Simpler.emplace_back(Steps)[I].*Part = std::move(Inner);
    }
  return Simpler;
}

/// Blocks with one step made the plain one of its kind.
static std::vector<Block> blunt(const Block &Steps) {
  std::vector<Block> Simpler;
  for (auto [I, S] : enumerate(Steps)) {
    if (S.Does == Op::VolatileStore || S.Does == Op::PackedStore)
      Simpler.emplace_back(Steps)[I].Does = Op::Store;
    if (S.Does == Op::Phi)
      Simpler.emplace_back(Steps)[I].Does = Op::Branch;
    if (S.Does > Op::Load && S.Does <= Op::Loop && S.Does != Op::Call)
      Simpler.emplace_back(Steps)[I] = {Op::Load, S.Place};
    for (Block Step::*Part : {&Step::Body, &Step::Else})
      for (Block &Inner : blunt(S.*Part))
        Simpler.emplace_back(Steps)[I].*Part = std::move(Inner);
  }
  return Simpler;
}

std::vector<Flow> shrink(const Flow &Case) {
  std::vector<Flow> Simpler;
  for (size_t I = 0; Case.Functions.size() > 1 && I != Case.Functions.size();
       ++I) {
    auto &Functions = Simpler.emplace_back(Case).Functions;
    Functions.erase(Functions.begin() + I);
  }
  // Targets return this in memory.
  const Shape Plain{.Members = {{.Length = 3}}};
  if (Case.Type.Members.size() > 1 || countLeaves(Case.Type) > 3)
    Simpler.emplace_back(Case).Type = Plain;
  for (auto *Edit : {cut, blunt})
    for (size_t I = 0; I != Case.Functions.size(); ++I)
      for (Block &Body : Edit(Case.Functions[I]))
        Simpler.emplace_back(Case).Functions[I] = std::move(Body);
  for (Shape &Type : shrink(Case.Type, /*IsMember=*/false))
    Simpler.emplace_back(Case).Type = std::move(Type);
  return Simpler;
}

static void addNames(const Block &Steps, std::set<std::string> &Names) {
  for (const Step &S : Steps) {
    Names.insert(spell(S.Does).str());
    addNames(S.Body, Names);
    addNames(S.Else, Names);
  }
}

std::vector<std::string> featuresOf(const Flow &Case) {
  std::set<std::string> Names;
  for (const Block &Body : Case.Functions)
    addNames(Body, Names);
  return {Names.begin(), Names.end()};
}

uint64_t countLeaves(const Shape &Type) {
  uint64_t Count = Type.Members.empty();
  for (const Shape &Member : Type.Members)
    Count = SaturatingAdd(Count, countLeaves(Member));
  return SaturatingMultiply<uint64_t>(Count, std::max(Type.Length, 1U));
}

Expected<Flow> readFlow(const json::Value &Stored) {
  constexpr uint64_t MaxLeaves = 4096;
  Flow Case;
  json::Path::Root Root("case");
  if (!decodeInto(Stored, Case, Root))
    return inputError("{0}", toString(Root.getError()));
  if (Case.Functions.empty() || Case.Type.Members.empty() || Case.Type.Length ||
      countLeaves(Case.Type) > MaxLeaves)
    return inputError("a case of the IR generator needs a function, and a "
                      "struct of up to {0} scalars",
                      MaxLeaves);
  return Case;
}

} // namespace abismith::ir
