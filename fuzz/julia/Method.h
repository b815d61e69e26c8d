// Random Julia methods, whose signatures Julia and classifyArguments must agree
// on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace abismith {

/// A type, as a pattern from the table in Method.cpp and the types it is of.
struct JuliaType {
  /// `$` is the parts, `@` the name that Declaration gives, and `#` Count.
  std::string Spelling;
  /// `%` is the parts as fields.
  std::string Declaration;
  unsigned Count = 0;
  std::vector<JuliaType> Parts;

  bool operator==(const JuliaType &) const = default;
  void fields(auto &&F) {
    F("spelling", Spelling), F("declaration", Declaration);
    F("count", Count), F("parts", Parts);
  }
};

struct JuliaMethod {
  std::vector<JuliaType> Arguments;
  JuliaType Result;

  void fields(auto &&F) { F("arguments", Arguments), F("result", Result); }
};

/// Method number \p Index of a seed: a pure function.
JuliaMethod generateJuliaMethod(uint64_t Seed, uint64_t Index);

/// Strictly simpler methods, boldest first.
std::vector<JuliaMethod> shrink(const JuliaMethod &Method);

/// Source that declares the method and its types, with names that start with
/// \p Name, and whose value is its signature as a tuple type.
std::string emitJulia(const JuliaMethod &Method, const std::string &Name);

} // namespace abismith
