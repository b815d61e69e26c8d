// The text of a snippet's module, which remembers where its parts came from.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace abismith {

class SourceText {
public:
  /// Appends the bytes from \p Begin to \p End of \p Whole, which errors call
  /// \p Name. Both strings must outlive this object.
  void append(llvm::StringRef Name, llvm::StringRef Whole, size_t Begin = 0,
              size_t End = llvm::StringRef::npos);
  /// Appends text that the user did not write. An error in it is shown at the
  /// end of what came before.
  void glue(const llvm::Twine &Text);

  struct Edit {
    size_t Offset, Length;
    std::string Text;
  };
  /// Applies \p Edits, which are in order and each within one appended part.
  void apply(llvm::ArrayRef<Edit> Edits);

  const std::string &text() const { return Text; }

  /// "body:2:5", for an offset into text().
  std::string locate(size_t Offset) const;
  /// \p Message after that position, then the user's line with a caret.
  llvm::Error errorAt(size_t Offset, const llvm::Twine &Message) const;

private:
  struct Part {
    size_t Offset;
    llvm::StringRef Name, Whole;
    size_t Begin, End;
  };
  /// The part at \p Offset, with Begin moved to that offset.
  Part find(size_t Offset) const;

  std::string Text;
  std::vector<Part> Parts;
};

} // namespace abismith
