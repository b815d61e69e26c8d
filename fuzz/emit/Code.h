// Indented source text.
#pragma once

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/Twine.h"

#include <string>

namespace abismith::emit {

class Code {
public:
  void line(const llvm::Twine &Line) {
    llvm::SmallString<256> Buffer;
    Text.append(2 * Depth, ' ');
    Text += Line.toStringRef(Buffer);
    Text += '\n';
  }
  /// Starts a braced block after Head, which may be empty.
  void open(const llvm::Twine &Head) {
    line(Head + (Head.isTriviallyEmpty() ? "{" : " {"));
    ++Depth;
  }
  void close(const llvm::Twine &Tail = "") {
    --Depth;
    line("}" + Tail);
  }
  void append(const Code &Other) { Text += Other.Text; }

  const std::string &text() const { return Text; }
  std::string take() { return std::move(Text); }

private:
  std::string Text;
  unsigned Depth = 0;
};

/// `int x` or `void *x`.
inline std::string declare(llvm::StringRef Type, const llvm::Twine &Name) {
  return (Type + (Type.ends_with("*") ? "" : " ") + Name).str();
}

/// `const int` or `void *const`.
inline std::string qualify(llvm::StringRef Type, llvm::StringRef Qualifier) {
  return (Type.ends_with("*") ? Type + Qualifier : Qualifier + " " + Type)
      .str();
}

} // namespace abismith::emit
