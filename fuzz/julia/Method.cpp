#include "fuzz/julia/Method.h"

#include "fuzz/generate/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace abismith {
namespace {

struct Pattern {
  const char *Spelling;
  const char *Declaration = "";
  unsigned MinParts = 0, MaxParts = 0;
};

} // namespace

static constexpr const char *Primitives[] = {
    "Bool",    "Int8",    "UInt8",   "Int16",      "UInt16",
    "Int32",   "Int64",   "UInt64",  "Int128",     "Char",
    "Float16", "Float32", "Float64", "Ptr{Int32}", "Core.LLVMPtr{Float32,3}"};

static constexpr const char *Ghosts[] = {"Nothing", "Missing", "Val{3}",
                                         "Tuple{}", "typeof(sin)"};

static constexpr const char *Boxes[] = {
    "String", "Symbol", "Module",   "DataType",   "Any",
    "Real",   "Vector", "Function", "Type{Real}", "Type{Vector}"};

static constexpr Weighted<unsigned> Counts[] = {
    {1, 8}, {2, 16}, {3, 12}, {4, 12}, {7, 4}, {8, 8}, {16, 4}, {40, 2}};

/// Plain structs and tuples are the common case. The weights of the others
/// reach each rule of inlining a few times in a hundred methods.
static constexpr Weighted<Pattern> Compounds[] = {
    {{"@", "struct @; % end", 0, 4}, 30},
    {{"Tuple{$}", "", 1, 3}, 14},
    {{"NTuple{#,$}", "", 1, 1}, 8},
    {{"Union{$}", "", 2, 4}, 16},
    {{"NamedTuple{(:a,:b),Tuple{$}}", "", 2, 2}, 3},
    {{"Some{$}", "", 1, 1}, 2},
    {{"VecElement{$}", "", 1, 1}, 3},
    {{"NTuple{#,VecElement{$}}", "", 1, 1}, 2},
    {{"Type{$}", "", 1, 1}, 4},
    {{"Vector{$}", "", 1, 1}, 2},
    {{"Base.RefValue{$}", "", 1, 1}, 2},
    {{"@", "mutable struct @; % end", 0, 2}, 3},
    {{"@", "struct @; % @() = new() end", 1, 3}, 3},
    {{"@", "struct @; % next::Union{Nothing,@} end", 0, 2}, 1},
    {{"@", "struct @; % next::Tuple{Int8,@} end", 0, 2}, 1},
    {{"@", "struct @; % next::Base.RefValue{@} end", 0, 2}, 1},
    {{"@", "struct @; % next::Vector{@} end", 0, 2}, 1},
    {{"@", "struct @; % next::Vector{Some{@}} end", 0, 2}, 1},
    {{"@", "struct @; % next::Ref{@} end", 0, 2}, 1},
    {{"@", "struct @; % next::Tuple{Any,@} end", 0, 2}, 1},
    {{"@", "struct @; % next::Ptr{@} end", 0, 2}, 1},
    {{"Some{@}", "struct @; % next::Some{@} end", 0, 2}, 1},
};

static constexpr unsigned MaxDepth = 3;

static JuliaType generatePrimitive(Random &R) {
  if (R.chance(90))
    return {R.oneOf(Primitives)};
  return {"@",
          R.chance(50) ? "primitive type @ <: Signed # end"
                       : "primitive type @ # end",
          8 * R.pick(Counts)};
}

static JuliaType generateType(Random &R, unsigned Depth) {
  if (Depth == MaxDepth || R.chance(40 + 10 * Depth)) {
    unsigned Roll = R.below(100);
    if (Roll < 12)
      return {R.oneOf(Ghosts)};
    if (Roll < 35)
      return {R.oneOf(Boxes)};
    if (Roll < 43)
      return {"NTuple{#,VecElement{$}}",
              "",
              R.pick(Counts),
              {generatePrimitive(R)}};
    return generatePrimitive(R);
  }
  Pattern P = R.pick(Compounds);
  JuliaType T{P.Spelling, P.Declaration,
              Depth ? R.between(1, 4) : R.pick(Counts)};
  for (unsigned Left = R.between(P.MinParts, P.MaxParts); Left; --Left)
    T.Parts.push_back(generateType(R, Depth + 1));
  return T;
}

JuliaMethod generateJuliaMethod(uint64_t Seed, uint64_t Index) {
  Random R(Seed, Index);
  JuliaMethod Method;
  // Only a method without unboxed arguments can fall back to jlcall.
  bool NothingUnboxed = R.chance(25);
  for (unsigned Left = R.below(6); Left; --Left)
    Method.Arguments.push_back(
        NothingUnboxed
            ? JuliaType{R.chance(60) ? R.oneOf(Boxes) : R.oneOf(Ghosts)}
            : generateType(R, 0));
  Method.Result = R.chance(3) ? JuliaType{"Union{}"} : generateType(R, 0);
  return Method;
}

static std::vector<JuliaType> shrink(const JuliaType &T) {
  const JuliaType Simplest{"Int64"};
  if (T == Simplest)
    return {};
  std::vector<JuliaType> Simpler = {Simplest};
  append_range(Simpler, T.Parts);
  if (T.Count > 1 && StringRef(T.Spelling).contains('#'))
    Simpler.emplace_back(T).Count /= 2;
  for (size_t I = 0; I != T.Parts.size(); ++I) {
    if (T.Parts.size() > 1 && !T.Spelling.starts_with("NamedTuple")) {
      auto &Parts = Simpler.emplace_back(T).Parts;
      Parts.erase(Parts.begin() + I);
    }
    for (JuliaType &Part : shrink(T.Parts[I]))
      Simpler.emplace_back(T).Parts[I] = std::move(Part);
  }
  return Simpler;
}

std::vector<JuliaMethod> shrink(const JuliaMethod &Method) {
  std::vector<JuliaMethod> Simpler;
  for (size_t I = 0; I != Method.Arguments.size(); ++I) {
    auto &Arguments = Simpler.emplace_back(Method).Arguments;
    Arguments.erase(Arguments.begin() + I);
  }
  for (JuliaType &Result : shrink(Method.Result))
    Simpler.emplace_back(Method).Result = std::move(Result);
  for (size_t I = 0; I != Method.Arguments.size(); ++I)
    for (JuliaType &Argument : shrink(Method.Arguments[I]))
      Simpler.emplace_back(Method).Arguments[I] = std::move(Argument);
  return Simpler;
}

namespace {

struct Emitter {
  std::string Prefix;
  std::string Declarations;
  unsigned Declared = 0;

  std::string spell(const JuliaType &T) {
    std::vector<std::string> Parts;
    std::string Fields;
    for (const JuliaType &Part : T.Parts) {
      Parts.push_back(spell(Part));
      Fields += formatv("f{0}::{1}; ", Parts.size(), Parts.back());
    }
    std::string Name = T.Declaration.empty() ? "" : Prefix + utostr(++Declared);
    auto Fill = [&](StringRef Pattern) {
      std::string Text;
      for (char C : Pattern)
        Text += C == '$'   ? join(Parts, ",")
                : C == '%' ? StringRef(Fields).rtrim().str()
                : C == '@' ? Name
                : C == '#' ? utostr(T.Count)
                           : std::string(1, C);
      return Text;
    };
    if (!Name.empty())
      Declarations += Fill(T.Declaration) + "\n";
    return Fill(T.Spelling);
  }
};

} // namespace

std::string emitJulia(const JuliaMethod &Method, const std::string &Name) {
  Emitter Types{Name + "_T"};
  std::vector<std::string> Parameters, Signature = {"typeof(" + Name + ")"};
  for (const JuliaType &Argument : Method.Arguments) {
    Signature.push_back(Types.spell(Argument));
    Parameters.push_back(
        formatv("a{0}::{1}", Parameters.size() + 1, Signature.back()));
  }
  std::string Result = Types.spell(Method.Result);
  return formatv("{0}{1}({2}) = Base.inferencebarrier(nothing)::{3}\n",
                 Types.Declarations, Name, join(Parameters, ", "), Result)
             .str() +
         "Tuple{" + join(Signature, ", ") + "}\n";
}

} // namespace abismith
