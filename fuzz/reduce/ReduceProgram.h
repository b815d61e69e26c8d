// Reduces a program that has no model: Csmith's, a user's, or value form.
#pragma once

#include "fuzz/findings/Finding.h"

namespace abismith {

struct ReductionOptions {
  Setup Sides;
  /// Lowerings that can vouch for value form, in order of preference.
  std::vector<SideRef> Controls;
  unsigned Jobs = 1;
  /// Once this is true, the smallest program so far is the result.
  llvm::function_ref<bool()> ShouldStop;
  /// Gets lines for the user.
  llvm::function_ref<void(const llvm::Twine &)> Say;
};

/// A finding with the smallest program that fails as \p Original does, and no
/// identity yet. It is an InputError if \p Original does not fail.
llvm::Expected<Finding> reduceProgram(Program Original,
                                      const ReductionOptions &Options);

/// The InputError for an input that does not fail.
llvm::Error nothingToReduce(llvm::StringRef Name, const Setup &S);

} // namespace abismith
