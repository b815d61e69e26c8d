// What a subcommand is made of. Main.cpp holds the table of them.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
} // namespace CLI

namespace abismith {

enum class ExitStatus {
  Clean = 0,
  Findings = 1,
  BadInput = 2,
  HarnessFailed = 3
};

/// Declares one subcommand's arguments. It keeps CLI11's headers, which are
/// slow to compile, out of the commands.
class Arguments {
public:
  explicit Arguments(CLI::App &App) : App(App) {}

  /// A name without dashes is positional, and required. \p T is a string,
  /// `unsigned`, `uint64_t`, an optional `uint64_t`, or a vector of strings.
  template <typename T>
  void option(llvm::StringRef Name, T &Value, llvm::StringRef Placeholder,
              llvm::StringRef Help);
  /// Positional values that may be left out.
  void rest(llvm::StringRef Name, std::vector<std::string> &Values,
            llvm::StringRef Help);
  /// An option that takes values separated by commas.
  template <typename T>
  void list(llvm::StringRef Name, std::vector<T> &Values,
            llvm::StringRef Placeholder, llvm::StringRef Help);
  void choice(llvm::StringRef Name, std::string &Value,
              const std::vector<std::string> &Choices, llvm::StringRef Help);
  void flag(llvm::StringRef Name, bool &Value, llvm::StringRef Help);
  /// Text for the end of `--help`.
  void footer(llvm::StringRef Text);

private:
  CLI::App &App;
};

/// The value of `--time`.
llvm::Expected<std::chrono::duration<double>> parseTime(llvm::StringRef Text);

class Command {
public:
  virtual ~Command() = default;
  virtual void declare(Arguments &Args) = 0;
  /// An InputError becomes exit status 2, and any other error 3.
  virtual llvm::Expected<ExitStatus> run() = 0;

  /// What follows `--` on the command line.
  std::vector<std::string> CompilerFlags;
};

} // namespace abismith
