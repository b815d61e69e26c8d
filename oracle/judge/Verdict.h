// What the oracle says of one case or program.
#pragma once

#include "oracle/support/Record.h"

#include <array>

namespace abismith {

enum class Role { Reference, Subject };
constexpr auto namesOf(Role) { return std::array{"reference", "subject"}; }
inline constexpr Role BothRoles[] = {Role::Reference, Role::Subject};

enum class FailureKind {
  Value,
  Identity,
  Neighbour,
  Crash,
  Hang,
  Exit,
  Output,
  Link,
  Signature,
  CompilerCrash,
  CompilerHang,
};
constexpr auto namesOf(FailureKind) {
  return std::array{"value",     "identity",       "neighbour",    "crash",
                    "hang",      "exit",           "output",       "link",
                    "signature", "compiler-crash", "compiler-hang"};
}

enum class Blame { Subject, Reference, Disagreement };
constexpr auto namesOf(Blame) {
  return std::array{"subject", "reference", "disagreement"};
}

/// One thing that went wrong in one pairing. For a failure to build, both
/// roles are the side that failed; for a signature, both are the subject.
struct Failure {
  FailureKind Kind = FailureKind::Value;
  Role Caller = Role::Subject;
  Role Callee = Role::Subject;
  unsigned Level = 0;
  /// The field's path, or the function's name.
  std::string Where;
  std::string Expected;
  std::string Actual;

  static Failure ofBuild(Role By, unsigned Level) {
    return {FailureKind::CompilerCrash, By, By, Level};
  }

  bool isBuild() const { return Kind >= FailureKind::CompilerCrash; }
  bool isRun() const { return Kind < FailureKind::Signature; }
  bool isOnlyOf(Role R) const { return Caller == R && Callee == R; }

  void fields(auto &&F) {
    F("kind", Kind), F("caller", Caller), F("callee", Callee), F("opt", Level);
    F("where", Where), F("expected", Expected), F("actual", Actual);
  }
};

enum class Outcome {
  Agree,
  Fail,
  /// The subject says that it cannot build this, or there is nothing to judge
  /// it by.
  Unsupported,
  /// The reference cannot build it.
  Invalid,
};
constexpr auto namesOf(Outcome) {
  return std::array{"agree", "fail", "unsupported", "invalid"};
}

/// Copy and move constructions that a side's own pairing made.
struct Constructions {
  uint64_t Copies = 0;
  uint64_t Moves = 0;
  void fields(auto &&F) { F("copies", Copies), F("moves", Moves); }
};

struct Verdict {
  Outcome Result = Outcome::Agree;
  Blame Blamed = Blame::Subject;
  /// The one that best shows the blame comes first.
  std::vector<Failure> Failures;
  /// A compiler's words on a refusal, or what limited the check.
  std::string Note;
  /// Whether it ran in every pairing.
  bool Executed = false;
  Constructions ByReference, BySubject;
  /// The subject's copies, under names such as "bytes copied in f".
  std::map<std::string, uint64_t> Copies;

  bool failed() const { return Result == Outcome::Fail; }

  /// Sets Result and Blamed from Failures, and orders them. \p SubjectIsExact
  /// says that a difference in a signature is the subject's fault.
  void conclude(bool SubjectIsExact);

  void fields(auto &&F) {
    F("outcome", Result), F("blame", Blamed), F("failures", Failures);
    F("note", Note), F("executed", Executed);
  }
};

/// Who is wrong, as what, and when: "the subject, as callee, at -O2".
std::string describeBlame(Blame Blamed, llvm::ArrayRef<Failure> Failures);

} // namespace abismith
