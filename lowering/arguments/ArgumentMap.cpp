#include "lowering/arguments/ArgumentMap.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith {

std::optional<unsigned>
ArgumentMap::find(ParameterRole Wanted,
                  std::optional<unsigned> Argument) const {
  const Parameter *Found = llvm::find(Parameters, Parameter{Wanted, Argument});
  if (Found == Parameters.end())
    return std::nullopt;
  return Found - Parameters.begin();
}

std::string ArgumentMap::describe() const {
  SmallVector<std::string> Words;
  for (const Parameter &P : Parameters)
    Words.push_back(getName(P.Is).str() +
                    (P.Argument ? " " + utostr(*P.Argument) : ""));
  return "(" + join(Words, ", ") + ")";
}

StringRef getName(ParameterRole Is) {
  static constexpr StringLiteral Names[] = {
      "sret",        "union_buffer", "return_roots",
      "pgcstack",    "by_value",     "by_ref",
      "boxed",       "roots",        "jlcall_function",
      "jlcall_args", "jlcall_nargs", "jlcall_sparams"};
  return Names[unsigned(Is)];
}

StringRef getName(Convention Is) {
  static constexpr StringLiteral Names[] = {"c", "specsig", "jlcall",
                                            "jlcall_sparams"};
  return Names[unsigned(Is)];
}

} // namespace abismith
