// What `abismith classify` shows: where the values of a function travel.
#pragma once

#include "oracle/frontend/Screen.h"

namespace abismith {

struct ClassifiedValue {
  struct Place : Location {
    void fields(auto &&F) {
      F("offset", Offset), F("size", Size);
      F("register", Register), F("stack_offset", StackOffset);
    }
  };

  Spelling Source;
  std::string Kind;
  /// The parameters that it becomes, or the result, with ABI attributes.
  std::string IR;
  bool IsAddress = false;
  std::vector<Place> Places;

  void fields(auto &&F) {
    F("name", Source.Name), F("type", Source.Type), F("kind", Kind);
    F("ir", IR), F("by_address", IsAddress), F("locations", Places);
  }
};

struct ClassifiedFunction {
  std::string Name;
  /// Why it was not classified, if it has no result.
  std::string Skipped;
  std::optional<ClassifiedValue> Result;
  std::vector<ClassifiedValue> Arguments;
  bool IsVariadic = false;

  void fields(auto &&F) {
    F("name", Name), F("skipped", Skipped), F("result", Result);
    F("arguments", Arguments), F("variadic", IsVariadic);
  }
};

struct ClassifiedFile {
  std::string Target;
  std::vector<ClassifiedFunction> Functions;
};

/// What \p Classifier makes of the signature of \p Function.
ClassifiedFunction classify(const DeclaredFunction &Function,
                            const Target &Classifier,
                            const llvm::DataLayout &Layout);

/// A table for each function.
std::string toText(const ClassifiedFile &File);
/// `{functions, target}`, made one function at a time.
std::string toJSONText(const ClassifiedFile &File);

} // namespace abismith
