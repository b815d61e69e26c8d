// The functions that cross between a program's halves, in source terms, so that
// more source can be written about them.
#pragma once

#include "oracle/Program.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/TargetParser/Triple.h"

namespace abismith {

struct CrossingValue {
  /// As the user would write it.
  std::string Spelling;
  /// A type that is passed in the same way, and whose bytes may hold anything.
  std::string StandIn;
  /// Which of the first bytes are not padding.
  llvm::BitVector Data;
  bool IsRecord = false;
  /// An integer or an enumeration that is narrower than `int`.
  bool IsNarrow = false;
};

struct Crossing {
  std::string Name;
  /// Those that change how it is called, as source.
  std::string Attributes;
  /// Unset for `void`.
  std::optional<CrossingValue> Result;
  /// Its parameters, then what its body reads with `va_arg`.
  std::vector<CrossingValue> Arguments;
  unsigned NumFixed = 0;
  bool IsVariadic = false;
  bool HasThis = false;
};

struct CrossingRecord {
  struct Field {
    std::string Name;
    bool IsBitField;
  };
  std::string Spelling;
  /// Its own public ones.
  std::vector<Field> Fields;
};

struct Crossings {
  /// Those that the callee half defines with external linkage.
  std::vector<Crossing> Functions;
  /// The records in their types, each after those that it holds.
  std::vector<CrossingRecord> Records;
};

llvm::Expected<Crossings> findCrossings(const Program &P,
                                        const llvm::Triple &Triple);

} // namespace abismith
