#include "fuzz/ir/Spelling.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith::ir {

static Shape getElement(const Shape &Array) {
  return {Array.Leaf, Array.Members};
}

std::string spellShape(const Shape &Type) {
  if (Type.Length)
    return formatv("[{0} x {1}]", Type.Length, spellShape(getElement(Type)));
  if (Type.Members.empty())
    return spell(Type.Leaf).str();
  return "{" + join(map_range(Type.Members, spellShape), ", ") + "}";
}

std::string declareInC(const Shape &Type, const std::string &Name) {
  if (Type.Length)
    return declareInC(getElement(Type), Name + "[" + utostr(Type.Length) + "]");
  if (Type.Members.empty())
    return spell(Type.Leaf).str() + " " + Name;
  std::string Text = "struct { ";
  for (auto [Index, Member] : enumerate(Type.Members))
    Text += declareInC(Member, "m" + utostr(Index)) + "; ";
  return Text + "} " + Name;
}

/// The elements of an array, or the members of a struct.
static std::vector<Shape> getParts(const Shape &Type) {
  return Type.Length ? std::vector(Type.Length, getElement(Type))
                     : Type.Members;
}

std::vector<Leaf> listLeaves(const Shape &Type) {
  std::vector<Shape> Parts = getParts(Type);
  if (Parts.empty())
    return {{Type.Leaf}};
  std::vector<Leaf> Leaves;
  for (auto [Index, Part] : enumerate(Parts)) {
    std::string At = utostr(Index);
    for (const Leaf &Inner : listLeaves(Part))
      Leaves.push_back(
          {Inner.Type, ", " + At + Inner.Indices, ", i32 " + At + Inner.Offsets,
           (Type.Length ? "[" + At + "]" : ".m" + At) + Inner.Path});
  }
  return Leaves;
}

Constant makeConstant(const Shape &Type, unsigned &Serial) {
  std::vector<Shape> Parts = getParts(Type);
  if (Parts.empty()) {
    std::string Number = utostr(++Serial % 251);
    if (Type.Leaf >= Scalar::Double)
      Number += ".0";
    return {Number, Number};
  }
  std::vector<std::string> IR, C;
  for (const Shape &Part : Parts) {
    Constant Inner = makeConstant(Part, Serial);
    IR.push_back(spellShape(Part) + " " + Inner.IR);
    C.push_back(Inner.C);
  }
  return {Type.Length ? "[" + join(IR, ", ") + "]" : "{" + join(IR, ", ") + "}",
          "{" + join(C, ", ") + "}"};
}

Conversion widening(Scalar From) {
  static constexpr Conversion Table[] = {
      {"%{0} = bitcast i64 %{0}.field to i64", "u64 {0} = {1};"},
      {"%{0} = zext i32 %{0}.field to i64", "u64 {0} = {1};"},
      {"%{0} = zext i16 %{0}.field to i64", "u64 {0} = {1};"},
      {"%{0} = zext i8 %{0}.field to i64", "u64 {0} = {1};"},
      {"%{0} = bitcast double %{0}.field to i64",
       "u64 {0} = BITS(double, u64, {1});"},
      {"%{0}.bits = bitcast float %{0}.field to i32\n"
       "  %{0} = zext i32 %{0}.bits to i64",
       "u64 {0} = BITS(float, i32, {1});"}};
  return Table[unsigned(From)];
}

Conversion narrowing(Scalar To) {
  static constexpr Conversion Table[] = {
      {"%{0} = bitcast i64 %{0}.wide to i64", "i64 {0} = {1};"},
      {"%{0} = trunc i64 %{0}.wide to i32", "i32 {0} = {1};"},
      {"%{0} = trunc i64 %{0}.wide to i16", "i16 {0} = {1};"},
      {"%{0} = trunc i64 %{0}.wide to i8", "i8 {0} = {1};"},
      {"%{0}.low = trunc i64 %{0}.wide to i16\n"
       "  %{0} = uitofp i16 %{0}.low to double",
       "double {0} = (i16)({1});"},
      {"%{0}.low = trunc i64 %{0}.wide to i16\n"
       "  %{0} = uitofp i16 %{0}.low to float",
       "float {0} = (i16)({1});"}};
  return Table[unsigned(To)];
}

} // namespace abismith::ir
