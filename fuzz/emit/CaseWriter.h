// What the two halves of a case have in common: names, values and the
// function's declaration.
#pragma once

#include "fuzz/emit/Values.h"

namespace abismith::emit {

/// The text of a case, by who compiles it.
struct Halves {
  Code Both, Callee, Caller;
};

class CaseWriter {
public:
  /// Table must write to Out.Both. Every global name starts with Prefix.
  CaseWriter(const Case &C, Types &Table, Halves &Out, std::string Prefix);

  /// Writes the declarations, the callee, and a function `run` that calls it.
  void write();
  /// The function's prototype, as if it were a free function.
  std::string prototype();
  /// Declares that free function.
  void writePrototype();

  std::string global(const llvm::Twine &Name) const {
    return (Prefix + Name).str();
  }
  static std::string argumentName(size_t Index);
  static std::string argumentPath(size_t Index);

  /// Whether the function's first parameter, `destination`, points at the
  /// object that receives the result.
  bool takesDestination() const;
  /// The parameter list, with or without the ellipsis. Order, if given, says
  /// which argument each parameter receives.
  std::string parameters(bool Variadic, llvm::ArrayRef<unsigned> Order = {});
  /// The attributes of a function that passes the case's values, and a space.
  std::string attributes(bool NoInline = false) const;
  /// `T Name(Parameters)` for the result's type T.
  std::string returning(const llvm::Twine &Name, const llvm::Twine &Parameters);
  /// Defines a function that returns V, and returns a call of it.
  std::string factory(Code &Half, const llvm::Twine &Name, Value V);

  /// `T Name = V;`
  std::string variable(const llvm::Twine &Name, Value V);
  /// Object as an rvalue.
  std::string moved(const model::Type &T, const llvm::Twine &Object);
  std::string one() { return Report.use(Helper::One); }

  const Case &C;
  Types &Table;
  Checks &Report;
  Halves &Out;
  std::vector<Value> Arguments;
  /// What the function returns, what the destination held before, and what the
  /// callee's other objects hold.
  Value Result, Old, Decoy;
  /// What the object of a member function holds.
  static constexpr unsigned Tag = 77;

private:
  void writeDeclarations();

  std::string Prefix;
};

void writeCallee(CaseWriter &W);
void writeCaller(CaseWriter &W);

/// Writes the statements that make and return the result. Inspect writes what
/// happens once the result is built, given its variable's name, if it has one.
void writeBody(CaseWriter &W, Code &Out,
               llvm::function_ref<void(llvm::StringRef)> Inspect);

} // namespace abismith::emit
