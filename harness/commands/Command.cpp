#include "harness/commands/Command.h"

#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"

#include <CLI/CLI.hpp>

using namespace llvm;

namespace abismith {

template <typename T>
void Arguments::option(StringRef Name, T &Value, StringRef Placeholder,
                       StringRef Help) {
  CLI::Option *Option = App.add_option(Name.str(), Value, Help.str())
                            ->type_name(Placeholder.str());
  if (Name.starts_with("-"))
    Option->allow_extra_args(false);
  else
    Option->required();
  // CLI11 would wrap a negative number round.
  if constexpr (std::is_assignable_v<T &, uint64_t> &&
                !std::is_same_v<T, std::string>)
    Option->check([](const std::string &Text) -> std::string {
      uint64_t Number = 0;
      return StringRef(Text).getAsInteger(10, Number)
                 ? "'" + Text + "' is not a whole number"
                 : "";
    });
}

template void Arguments::option(StringRef, std::string &, StringRef, StringRef);
template void Arguments::option(StringRef, unsigned &, StringRef, StringRef);
template void Arguments::option(StringRef, uint64_t &, StringRef, StringRef);
template void Arguments::option(StringRef, std::optional<uint64_t> &, StringRef,
                                StringRef);
template void Arguments::option(StringRef, std::vector<std::string> &,
                                StringRef, StringRef);

void Arguments::rest(StringRef Name, std::vector<std::string> &Values,
                     StringRef Help) {
  App.add_option(Name.str(), Values, Help.str())->type_name("");
}

template <typename T>
void Arguments::list(StringRef Name, std::vector<T> &Values,
                     StringRef Placeholder, StringRef Help) {
  App.add_option(Name.str(), Values, Help.str())
      ->type_name(Placeholder.str())
      ->delimiter(',')
      ->allow_extra_args(false);
}

template void Arguments::list(StringRef, std::vector<unsigned> &, StringRef,
                              StringRef);
template void Arguments::list(StringRef, std::vector<std::string> &, StringRef,
                              StringRef);

void Arguments::choice(StringRef Name, std::string &Value,
                       const std::vector<std::string> &Choices,
                       StringRef Help) {
  App.add_option(Name.str(), Value, Help.str())
      ->type_name("")
      ->check(CLI::IsMember(Choices))
      ->capture_default_str();
}

void Arguments::flag(StringRef Name, bool &Value, StringRef Help) {
  App.add_flag(Name.str(), Value, Help.str());
}

void Arguments::footer(StringRef Text) { App.footer(Text.str()); }

Expected<std::chrono::duration<double>> parseTime(StringRef Text) {
  const StringMap<double> Units = {{"", 1},     {"ms", 1e-3}, {"s", 1},
                                   {"m", 60},   {"min", 60},  {"h", 3600},
                                   {"d", 86400}};
  StringRef Number =
      Text.take_while([](char C) { return isDigit(C) || C == '.'; });
  double Unit = Units.lookup(Text.substr(Number.size())), Value = 0;
  if (!Unit || Number.empty() || !to_float(Number, Value))
    return inputError(
        "--time takes a duration such as 30s, 5m or 1h, not '{0}'", Text);
  return std::chrono::duration<double>(Value * Unit);
}

} // namespace abismith
