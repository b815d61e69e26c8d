// The table of subjects, and the options that choose the sides and the target.
#pragma once

#include "harness/commands/Command.h"
#include "oracle/Setup.h"

namespace abismith {

/// The side that `--subject` \p Spec names.
llvm::Expected<SideRef> makeSubject(llvm::StringRef Spec,
                                    const llvm::Triple &Target,
                                    llvm::ArrayRef<std::string> Flags);

struct SetupOptions {
  std::vector<std::string> Subjects;
  std::string Reference;
  std::vector<unsigned> Levels;
  std::string Target;
  std::string Runner;

  void declare(Arguments &Args);

  /// Whether the subject is `fault:list`.
  bool wantsFaultList() const;
  /// Prints the planted faults of the target.
  llvm::Expected<ExitStatus> listFaults() const;

  /// One for each subject. Without `--target`, the target is that of the first
  /// compiler among the sides.
  llvm::Expected<std::vector<Setup>>
  makeSetups(llvm::ArrayRef<std::string> Flags) const;
};

} // namespace abismith
