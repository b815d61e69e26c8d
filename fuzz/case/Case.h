// One signature under test, with its types, its callee and its call site.
#pragma once

#include "fuzz/case/Type.h"
#include "oracle/Program.h"

#include "llvm/Support/JSON.h"

#include <cstdint>
#include <string>

namespace abismith {

enum class Arch : uint8_t { X86_64, AArch64, RISCV64, I686 };
enum class Dialect : uint8_t { C, CXX17, CXX20 };

namespace model {

// Features.def describes each of these enumerators.
enum class Call : uint8_t {
#define CALL(Id, Name, Traits, Help) Id,
#include "fuzz/case/Features.def"
};
enum class Source : uint8_t {
#define SOURCE(Id, Name, Traits, Help) Id,
#include "fuzz/case/Features.def"
};
enum class Body : uint8_t {
#define BODY(Id, Name, Traits, Help) Id,
#include "fuzz/case/Features.def"
};
enum class Relay : uint8_t {
  None,
#define RELAY(Id, Name, Traits, Help) Id,
#include "fuzz/case/Features.def"
};
enum class Exit : uint8_t {
  None,
#define EXIT(Id, Name, Traits, Help) Id,
#include "fuzz/case/Features.def"
};
enum class Destination : uint8_t {
#define DESTINATION(Id, Name, Traits, Help) Id,
#include "fuzz/case/Features.def"
};
enum class Alias : uint8_t {
  None,
#define ALIAS(Id, Name, Traits, Help) Id,
#include "fuzz/case/Features.def"
};
enum class Purity : uint8_t { None, Pure, Const };

inline bool isFreeFunction(Call Via) { return Via < Call::Method; }
inline bool hasObject(Call Via) {
  return Via >= Call::Method && Via <= Call::MethodPointer;
}
inline bool isAssignment(Destination D) { return D >= Destination::Assigned; }

struct Argument {
  Type Ty;
  Source From = Source::Literal;
  /// It is passed through the ellipsis.
  bool Extra = false;

  bool operator==(const Argument &) const = default;
};

/// What the function does.
struct CalleePlan {
  Body Makes = Body::Prvalue;
  bool OtherPath = false;
  Relay Through = Relay::None;
  Exit Leaves = Exit::None;
  /// How many constructors or destructors run before the one that throws.
  unsigned Fuse = 0;
  bool Caught = false;
  bool Publish = false;
  bool Scribble = false;

  bool operator==(const CalleePlan &) const = default;
};

/// What surrounds the call.
struct CallerPlan {
  Destination Into = Destination::Variable;
  Alias Seen = Alias::None;
  bool Looped = false;
  bool Reread = false;

  bool operator==(const CallerPlan &) const = default;
};

} // namespace model

/// Not every value of this type is a valid program: see Normalise.h.
struct Case {
  /// The target whose sizes and types the case was made for.
  Arch Target = Arch::X86_64;
  Dialect Lang = Dialect::C;
  model::Type Result;
  std::vector<model::Argument> Arguments;
  model::Call Via = model::Call::Direct;
  model::Purity Promise = model::Purity::None;
  bool TargetAVX = false;
  /// The runtime fills and checks the values, which is the cheapest to compile.
  bool Tabled = false;
  model::CalleePlan Callee;
  model::CallerPlan Caller;

  bool isVariadic() const {
    return !Arguments.empty() && Arguments.back().Extra;
  }
  bool operator==(const Case &) const = default;
};

/// Calls Visit on the result's type and then on each argument's.
template <typename CaseT, typename Fn> void eachSlot(CaseT &C, Fn &&Visit) {
  Visit(C.Result);
  for (auto &A : C.Arguments)
    Visit(A.Ty);
}

/// Whether Test holds for the type of the result or of an argument.
template <typename Fn> bool anySlot(const Case &C, Fn &&Test) {
  bool Found = false;
  eachSlot(C, [&](const model::Type &T) { Found = Found || Test(T); });
  return Found;
}

inline Dialect dialectOf(const Case &C) { return C.Lang; }
inline Language languageOf(const Case &C) {
  return C.Lang == Dialect::C ? Language::C : Language::CXX;
}

/// Hashes are the same on every machine and in every run.
uint64_t caseHash(const Case &C);
/// Equal for cases whose functions have the same type.
uint64_t signatureHash(const Case &C);

/// The number of scalar fields that the arguments and the result carry.
unsigned leafCount(const Case &C);
bool returnsAggregate(const Case &C);

llvm::json::Value toJSON(const Case &C);
/// Refuses, with an InputError, what is malformed or not a valid case.
llvm::Expected<Case> caseFromJSON(const llvm::json::Value &Value);

} // namespace abismith
