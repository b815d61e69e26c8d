// Known issues: rules, in TOML, that name findings. docs/findings.md has the
// format.
#pragma once

#include "fuzz/findings/Finding.h"

namespace abismith {

/// A condition that is empty holds for every finding.
struct Rule {
  std::string Name;
  /// The file that it came from.
  std::string Origin;
  std::string Id;
  std::string Generator = "typed";
  std::vector<std::string> Features;
  std::vector<Blame> Blames;
  std::vector<FailureKind> Kinds;
  /// Each is looked for in the side's name and version.
  std::string Subject, Reference;
  /// The triple holds one of these.
  std::vector<std::string> Targets;

  /// Whether it is about these sides and this target.
  bool concerns(const Setup &S) const;
  /// Whether it covers the way in which \p V failed.
  bool covers(FailureKind Kind, Blame Blamed) const;
  bool names(const Finding &F) const;
};

llvm::Expected<std::vector<Rule>> parseRules(llvm::StringRef Text,
                                             llvm::StringRef Origin);

/// The default rules and those in \p Files. The word "none" among the files
/// leaves the default ones out.
llvm::Expected<std::vector<Rule>> loadRules(llvm::ArrayRef<std::string> Files);

/// Marks \p F as known if one of \p Rules names it. Findings that one rule
/// names by their features become one finding.
void applyRules(llvm::ArrayRef<Rule> Rules, Finding &F);

/// A rule that names \p F, ready to paste.
std::string suggestRule(const Finding &F);

} // namespace abismith
