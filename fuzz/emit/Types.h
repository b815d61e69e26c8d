// The names and definitions of types, and the values that they hold.
#pragma once

#include "fuzz/case/Case.h"
#include "fuzz/emit/Checks.h"

#include "llvm/ADT/DenseMap.h"

#include <set>

namespace abismith::emit {

/// Fixed types that cases share.
enum class Fixture { Target, SmallString, Bomb, Guard, Place, Delegate };

/// A scalar or a string within a value, or a pointer that a class keeps to
/// itself.
struct Leaf {
  /// Void for a self-pointer.
  model::Type Ty;
  /// The width of an integer, which a bit-field narrows.
  unsigned Bits = 0;
  /// What follows the object in an expression, and in a report.
  std::string Access, Path;
  /// What precedes the object: `__real__ `.
  llvm::StringRef Prefix;
  bool InVirtualBase = false;

  std::string in(const llvm::Twine &Object) const {
    return (Prefix + Object + Access).str();
  }
};

/// Defines each type once, on first use, at the end of a text.
class Types {
public:
  Types(Code &Out, Checks &Report) : Out(Out), Report(Report) {}

  /// Classes, whose members depend on the case, are defined anew for each and
  /// named with its prefix. Other types are shared.
  void startCase(const Case &C, llvm::StringRef Prefix);

  std::string name(const model::Type &T);
  /// The fixture's name.
  std::string use(Fixture Which);

  /// The leaves that hold T's value, in order of initialisation.
  std::vector<Leaf> leaves(const model::Type &T, bool WithSelfPointers = false);

  /// An initialiser for T that takes an expression for each leaf from the front
  /// of Values. If there is a FirstMember, it stands for that member's leaves.
  std::string initialiser(const model::Type &T,
                          llvm::ArrayRef<std::string> &Values,
                          llvm::StringRef FirstMember = "");
  std::string initialiser(const model::Member &M,
                          llvm::ArrayRef<std::string> &Values);

  const Case &current() const { return *Current; }
  bool isCXX() const { return Current->Lang != Dialect::C; }
  Checks &checks() { return Report; }

  /// Member functions get no bodies, and so cases can share their classes too.
  bool OnlyDeclares = false;

private:
  std::string define(const model::Type &T, bool Shared);
  void collect(const model::Type &T, const Leaf &At, llvm::StringRef Scope,
               bool WithSelfPointers, std::vector<Leaf> &Found);

  Code &Out;
  Checks &Report;
  const Case *Current = nullptr;
  std::string Prefix;
  llvm::DenseMap<uint64_t, std::string> SharedNames, CaseNames;
  unsigned Defined = 0;
  std::set<Fixture> Fixtures;
};

/// `f2`: the name of a member that is no base.
std::string fieldName(const model::Type &Record, const model::Member &M);

llvm::StringRef spellingOf(model::Scalar S);

/// The text that defines a struct or union. Its members' types are defined
/// first, through Table.
Code defineRecord(Types &Table, const model::Type &T, const std::string &Name);

} // namespace abismith::emit
