// The rules that make a case a valid program with no undefined behaviour.
// Generation, mutation and shrinking edit freely and then normalise, so the
// rules are written here alone.
#pragma once

#include "fuzz/case/Case.h"

namespace abismith::model {

constexpr unsigned MaxArguments = 16;
/// Records within records.
constexpr unsigned MaxNesting = 4;
/// The scalars and empty records in one type.
constexpr unsigned MaxWeight = 80;
constexpr unsigned MaxFuse = 7;

/// Changes what is invalid in C, and nothing else. A choice that the types do
/// not allow falls back to its default.
void normalise(Case &C);

/// Whether normalising would leave C as it is.
bool isValid(const Case &C);

/// The nearest to a tabled case in plain code: every value lives in memory.
Case untabled(Case C);

/// Normalises the type of an argument or a result.
void normaliseType(Type &T, Arch Target, Dialect Lang);

/// Leaves T mere bytes: no code runs on it, and no part needs an initialiser.
void makeInert(Type &T);

} // namespace abismith::model
