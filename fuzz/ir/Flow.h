// A case of the IR generator: functions that move values of one aggregate type
// about, in shapes that no C compiler emits.
#pragma once

#include "oracle/support/Record.h"

namespace abismith::ir {

enum class Scalar { I64, I32, I16, I8, Double, Float };
constexpr auto namesOf(Scalar) {
  return std::array{"i64", "i32", "i16", "i8", "double", "float"};
}

/// A struct if it has members, otherwise a scalar; or an array of either.
struct Shape {
  Scalar Leaf = Scalar::I64;
  std::vector<Shape> Members;
  /// Zero unless it is an array.
  unsigned Length = 0;

  void fields(auto &&F) {
    F("leaf", Leaf), F("members", Members), F("length", Length);
  }
};

enum class Op {
#define STEP(Id, Name, Weight) Id,
#include "fuzz/ir/Steps.def"
};
constexpr auto namesOf(Op) {
  return std::array{
#define STEP(Id, Name, Weight) Name,
#include "fuzz/ir/Steps.def"
  };
}

/// Each operand is an index, modulo the number of things of its kind that are
/// in scope, so every tree of steps is a valid program.
struct Step {
  Op Does = Op::Read;
  /// Places count from the first, and values back from the latest.
  unsigned Place = 0, OtherPlace = 0;
  unsigned Value = 0, OtherValue = 0;
  /// A field, a callee, a condition, a number of rounds or an intrinsic.
  unsigned Choice = 0;
  std::vector<Step> Body, Else;

  void fields(auto &&F) {
    F("op", Does), F("place", Place), F("other_place", OtherPlace);
    F("value", Value), F("other_value", OtherValue), F("choice", Choice);
    F("body", Body), F("else", Else);
  }
};

/// Each function is `T (ptr, T)`, and may call those before it. The last is
/// called with a global's address.
struct Flow {
  /// A struct.
  Shape Type;
  std::vector<std::vector<Step>> Functions;

  void fields(auto &&F) { F("type", Type), F("functions", Functions); }
};

/// Case number \p Index of a seed: a pure function.
Flow generateFlow(uint64_t Seed, uint64_t Index);

/// Strictly simpler cases, boldest first.
std::vector<Flow> shrink(const Flow &Case);

/// The names of its steps, sorted.
std::vector<std::string> featuresOf(const Flow &Case);

uint64_t countLeaves(const Shape &Type);

/// Refuses, with an InputError, what is malformed or far larger than any
/// generated case.
llvm::Expected<Flow> readFlow(const llvm::json::Value &Stored);

} // namespace abismith::ir
