// What the oracle builds and runs.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace abismith {

enum class Language { C, CXX, IR };

struct Program {
  /// The file it came from, which anchors `#include "..."`, or a label.
  std::string Name;
  std::string Text;
  Language Lang = Language::C;
  /// Compiler flags that the program needs, such as its standard.
  std::vector<std::string> Flags;
  /// Many programs start with these same `#include <...>` lines, so they are
  /// worth precompiling.
  bool PrecompileIncludes = false;

  /// Whether it tests the macro CALLEE, and so is built once with it and once
  /// without.
  bool hasTwoHalves() const;

  /// Adds the user's flags. A `-std=` applies to its own language only.
  void addFlags(llvm::ArrayRef<std::string> UserFlags);

  /// The text, after a comment `// Flags: ...` if it needs any.
  std::string textWithFlags() const;
};

/// Reads a source file. Its extension gives the language, and a first line
/// `// Flags: ...` the flags that it needs.
llvm::Expected<Program> loadProgram(llvm::StringRef Path);

std::optional<Language> languageOfExtension(llvm::StringRef Extension);

/// ".c", ".cpp" or ".ll".
llvm::StringRef extensionOf(Language Lang);

} // namespace abismith
