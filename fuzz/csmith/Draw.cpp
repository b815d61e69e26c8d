#include "fuzz/csmith/Draw.h"

#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {

Error Draw::next(const Csmith &Tool) {
  constexpr unsigned MaxAttempts = 100, MinFunctions = 3;
  while (Attempts++ < MaxAttempts) {
    Expected<std::optional<std::string>> Output = Tool.generate(Choices);
    if (!Output)
      return Output.takeError();
    if (!*Output)
      continue;
    Printed = std::move(**Output);
    if (Error Problem = splitCsmithOutput(Printed).moveInto(Current))
      return Problem;
    if (Current.Functions >= MinFunctions &&
        Current.AggregateReturns * 4 >= Current.Functions)
      return Error::success();
  }
  return harnessError("none of {0} programs from csmith was of use",
                      MaxAttempts);
}

} // namespace abismith
