// How generated code reports what it sees. A batch tells the runtime; a
// reproducer sets a flag. All else is the same text in both.
#pragma once

#include "fuzz/emit/Code.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace abismith::emit {

/// An expression, and the value that it must have.
struct Fact {
  enum Sort {
    Signed,
    Unsigned,
    Floating,
    /// Only whether it equals Wanted can be told.
    Opaque,
    /// A pointer that is less than Bits bytes past Wanted.
    Pointer
  };
  Sort Is;
  /// Its name in a report: `arg 2.f1[3]`.
  std::string Path;
  std::string Actual;
  std::string Wanted;
  llvm::APInt Bits;
  /// The type of a floating-point value.
  llvm::StringRef Type;
  /// It is a whole argument or result, whose extension matters.
  bool Extended = false;
};
using Facts = std::vector<Fact>;

/// An expression that is true if any of the facts does not hold.
std::string anyIsWrong(llvm::ArrayRef<Fact> All);

/// What a wrong fact means.
enum class Concern { Value, Neighbour };

/// Variables and functions that the runtime has, and a reproducer defines.
/// Runtime.h describes them.
enum class Helper { One, Fuse, Publish, Guard, Landing, Jump, Shim, Registers };

/// What a constructor or destructor tells of its object.
struct Event {
  enum { Create, Copy, Move, Destroy } What;
  bool Tracked;
  /// The object may be moved as bytes, so that its address means nothing.
  bool Relocatable;
};

class Checks {
public:
  virtual ~Checks() = default;

  virtual void expect(Code &Out, Concern Of, llvm::ArrayRef<Fact> All) = 0;
  /// The helper's name.
  virtual std::string use(Helper Which) = 0;
  /// Statements, each after a space.
  virtual std::string report(Event E) = 0;
  /// Opens a loop that fails if each round deepens the stack.
  virtual void openRounds(Code &Out) = 0;
  /// Whether a failure in the initialiser of a global can be reported.
  virtual bool coversStartUp() const = 0;
};

} // namespace abismith::emit
