// What a run shows while it works and when it ends.
#pragma once

#include "harness/store/Summary.h"

namespace abismith {

/// "1 finding", "1,200 findings".
std::string counted(uint64_t Count, llvm::StringRef Noun);

/// "3 signatures executed, 2 screened", with what is zero left out.
std::string workDone(const Summary &Run);

/// A line for each of the first \p Limit, and one that counts the rest.
std::vector<std::string> regressionLines(llvm::ArrayRef<Regression> All,
                                         size_t Limit = 20);

class Console {
public:
  /// With \p Json, words go to standard error and only the summary, as JSON, to
  /// standard output.
  explicit Console(bool Json);

  void print(llvm::StringRef Text);
  /// A terminal gets one line that changes; a log gets a line now and then.
  void showProgress(const Summary &Run);
  void showSummary(const Summary &Run);

private:
  void eraseProgress();

  bool Json;
  llvm::raw_fd_ostream &Out;
  bool ProgressShown = false;
  double LastProgress = 0;
};

} // namespace abismith
