// What the commands that show something about one file have in common.
#pragma once

#include "harness/commands/Command.h"
#include "oracle/Program.h"
#include "oracle/support/Record.h"

#include "llvm/TargetParser/Triple.h"

namespace abismith {

class OneFileCommand : public Command {
public:
  void declare(Arguments &Args) override;

protected:
  template <typename T>
  using Work = llvm::function_ref<llvm::Expected<T>(const Program &,
                                                    const llvm::Triple &)>;

  /// Loads the file and does \p Job in a child, since clang and LLVM can crash
  /// on it. If they do by merely reading it, that is an InputError.
  llvm::Expected<std::string> isolateJob(Work<std::string> Job) const;

  /// The same, for a record.
  template <Record T> llvm::Expected<T> examine(Work<T> Job) const {
    llvm::Expected<std::string> Reply =
        isolateJob([&](const Program &P,
                       const llvm::Triple &For) -> llvm::Expected<std::string> {
          llvm::Expected<T> Result = Job(P, For);
          if (!Result)
            return Result.takeError();
          return encodeLine(*Result);
        });
    return Reply ? decode<T>(*Reply) : Reply.takeError();
  }

  std::string Path;
  std::string TargetName;
  bool Json = false;
};

} // namespace abismith
