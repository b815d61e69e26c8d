// Tabled cases, whose values the runtime fills and checks. Runtime.h gives the
// format of the table.
#pragma once

#include "fuzz/emit/CaseWriter.h"

#include "llvm/ADT/StringMap.h"

namespace abismith::emit {

class Tables {
public:
  /// Declares the table, which each half has its own copy of.
  static llvm::StringRef declaration();

  /// As CaseWriter::write, for a tabled case.
  void write(CaseWriter &W);
  /// Defines the table, after the last case.
  void define(Code &Out) const;

private:
  unsigned layoutOf(Types &Table, const model::Type &T);
  void add(const llvm::Twine &Word);

  /// Where each type's layout starts, by the type's name.
  llvm::StringMap<unsigned> Layouts;
  std::string Words;
  unsigned WordCount = 0;
};

} // namespace abismith::emit
