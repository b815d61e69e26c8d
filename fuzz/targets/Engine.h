// What the libFuzzer targets have in common.
#pragma once

#include "fuzz/findings/Rules.h"
#include "lowering/abi/Target.h"

#include "llvm/Support/Error.h"

namespace abismith {

/// The flags that start with two dashes, which libFuzzer leaves to its target.
struct EngineOptions {
  /// From `--subject=fault:NAME`; by default the built-in lowering.
  std::string Fault;
  /// From each `--known=FILE`.
  std::vector<std::string> Known;
};
const EngineOptions &engineOptions();

/// One for each target of the lowering.
llvm::ArrayRef<llvm::Triple> loweredTriples();

/// The subject's side for \p For.
const SideRef &subjectFor(const llvm::Triple &For);

/// Ends the run for a reason that is not the input's fault.
[[noreturn]] void quit(llvm::Error Problem);

template <typename T> T orQuit(llvm::Expected<T> Result) {
  if (!Result)
    quit(Result.takeError());
  return std::move(*Result);
}

/// Ends the run in a way that makes libFuzzer keep the input.
[[noreturn]] void fail(const llvm::Twine &Explanation,
                       llvm::StringRef Reproducer);

inline llvm::StringRef asText(const uint8_t *Data, size_t Size) {
  return {reinterpret_cast<const char *>(Data), Size};
}

/// Writes the first text from \p Propose that is not empty and fits, and
/// returns its size. After a few tries it gives up, and returns 0.
size_t emitMutant(llvm::function_ref<std::string()> Propose, uint8_t *Out,
                  size_t MaxSize);

/// What LLVMFuzzerTestOneInput returns.
enum Judgement { Tested = 0, KeepOutOfCorpus = -1 };

} // namespace abismith
