// A failure, reduced and named after its cause.
#pragma once

#include "oracle/Setup.h"

namespace abismith {

/// What reduction must keep, beside the blame.
enum class Symptom {
  /// Wrong at run time, or in a signature: one cause often shows as both.
  Behaviour,
  /// A compiler crashed or hung.
  Build,
  /// The subject refused. This is no finding, but it has a cause to avoid.
  Refusal,
};
constexpr auto namesOf(Symptom) {
  return std::array{"behaviour", "build", "refusal"};
}

/// \p V must not be an agreement.
Symptom symptomOf(const Verdict &V);

struct Cause {
  Symptom Shows = Symptom::Behaviour;
  Blame Blamed = Blame::Subject;
  /// What the failure needs, in the generator's vocabulary.
  std::vector<std::string> Features;

  /// Whether the two fail in ways that one bug could. A subject's bug may show
  /// in its own pairing in one case, and only in crossed ones in another.
  bool resembles(const Cause &Other) const {
    return Shows == Other.Shows &&
           (Blamed == Blame::Reference) == (Other.Blamed == Blame::Reference);
  }
  bool operator==(const Cause &) const = default;
  void fields(auto &&F) {
    F("symptom", Shows), F("blame", Blamed), F("features", Features);
  }
};

struct SideInfo {
  std::string Name;
  std::string Version;
  /// Empty unless it is a compiler.
  std::vector<std::string> Command;

  static SideInfo of(const Side &S) { return {S.Name, S.Version, S.Command}; }
  void fields(auto &&F) {
    F("name", Name), F("version", Version), F("command", Command);
  }
};

struct Finding {
  /// Letters, digits and dashes. It is the same on any night, seed or machine.
  std::string Id;
  FailureKind Kind = FailureKind::Value;
  Cause Why;
  /// The prototype, or the file's name.
  std::string Title;
  std::vector<Failure> Failures;
  /// Lines that say where each side puts what they disagree on.
  std::vector<std::string> Explanation;

  SideInfo Reference, Subject;
  /// Every subject of the run that fails in this way.
  std::vector<std::string> SharedBy;
  std::string Target;
  /// The user's flags.
  std::vector<std::string> Flags;

  /// The generator that made it, or "file".
  std::string Generator;
  /// The reduced case, in its generator's format, and all of its features.
  llvm::json::Value Case = nullptr;
  std::vector<std::string> CaseFeatures;

  /// The reproducer's text, its extension, and the flags that it needs.
  std::string Source;
  std::string Extension;
  std::vector<std::string> SourceFlags;
  /// Where the reproducer is, once it is in a file.
  std::string Repro;

  bool Reduced = false;
  double ReductionSeconds = 0;
  /// Whether the reproducer itself was seen to fail.
  bool Confirmed = false;
  /// It failed once, and not when it was run again alone.
  bool Flaky = false;
  /// Whether a rule names it, and which.
  bool Known = false;
  std::string Rule;

  /// A finding with what \p S and \p V say, and no identity or source yet.
  static Finding from(const Setup &S, const Verdict &V);
  /// Takes \p P as the reproducer, noting its flags in a comment that
  /// loadProgram reads back.
  void setSource(const Program &P);
  /// Takes the identity of \p Origin, whose reproducer has just failed again.
  /// If it failed in another way, that is another finding.
  void inherit(const Finding &Origin);
  /// Whether \p Other, on a subject that shares this finding, fails in the same
  /// way and needs all that this needs.
  bool accountsFor(const Finding &Other) const;
  /// Derives Id from the cause and the target.
  void nameAfterCause();
  /// Derives Id from \p Text, for a program whose features are not known.
  void nameAfterText(llvm::StringRef Stem, llvm::StringRef Text);

  void fields(auto &&F) {
    F("id", Id), F("kind", Kind), Why.fields(F), F("title", Title);
    F("failures", Failures), F("explanation", Explanation);
    F("reference", Reference), F("subject", Subject), F("subjects", SharedBy);
    F("target", Target), F("flags", Flags), F("generator", Generator);
    F("case", Case), F("case_features", CaseFeatures), F("source", Source);
    F("extension", Extension), F("source_flags", SourceFlags);
    F("repro", Repro), F("reduced", Reduced);
    F("reduction_seconds", ReductionSeconds), F("confirmed", Confirmed);
    F("flaky", Flaky), F("known", Known), F("rule", Rule);
  }
};

} // namespace abismith
