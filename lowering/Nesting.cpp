#include "lowering/Nesting.h"

using namespace llvm;

namespace abismith {

std::optional<size_t> findExcessNesting(StringRef Text, Syntax Of,
                                        unsigned Limit) {
  unsigned Depth = 0;
  // What ends the string or comment that the scan is in.
  char Closer = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    char C = Text[At];
    if (Closer) {
      if (C == Closer)
        Closer = 0;
      else if (C == '\\' && Of == Syntax::JSON)
        ++At;
    } else if (C == '"' || C == ';') {
      Closer = C == '"' ? '"' : '\n';
    } else if (C == '(' || C == '[' || C == '{' || C == '<') {
      if (++Depth > Limit)
        return At;
    } else if (Depth && (C == ')' || C == ']' || C == '}' || C == '>')) {
      --Depth;
    }
  }
  return std::nullopt;
}

} // namespace abismith
