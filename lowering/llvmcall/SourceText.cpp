#include "lowering/llvmcall/SourceText.h"

#include "lowering/Failure.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace abismith {

/// A longer line is not echoed.
static constexpr size_t MaxEchoedLine = 200;

void SourceText::append(StringRef Name, StringRef Whole, size_t Begin,
                        size_t End) {
  End = std::min(End, Whole.size());
  if (Begin == 0 && Whole.consume_front("\xEF\xBB\xBF"))
    End -= std::min<size_t>(End, 3);
  Parts.push_back({Text.size(), Name, Whole, Begin, End});
  Text += Whole.slice(Begin, End);
}

void SourceText::glue(const Twine &More) { Text += More.str(); }

void SourceText::apply(ArrayRef<Edit> Edits) {
  SourceText Old = std::exchange(*this, {});
  for (auto [Index, P] : enumerate(Old.Parts)) {
    size_t Limit = Index + 1 == Old.Parts.size() ? Old.Text.size()
                                                 : Old.Parts[Index + 1].Offset;
    size_t At = P.Offset, End = P.Offset + P.End - P.Begin;
    auto CopyUpTo = [&](size_t To) {
      append(P.Name, P.Whole, P.Begin + At - P.Offset, P.Begin + To - P.Offset);
    };
    for (; !Edits.empty() && Edits[0].Offset < End; Edits.consume_front()) {
      CopyUpTo(Edits[0].Offset);
      glue(Edits[0].Text);
      At = Edits[0].Offset + Edits[0].Length;
    }
    CopyUpTo(End);
    glue(StringRef(Old.Text).slice(End, Limit));
  }
}

SourceText::Part SourceText::find(size_t Offset) const {
  Part Found = *std::prev(partition_point(
      Parts, [&](const Part &P) { return P.Offset <= Offset; }));
  Found.Begin = std::min(Found.Begin + Offset - Found.Offset, Found.End);
  return Found;
}

/// The start of the line that \p Offset is in.
static size_t findLineStart(StringRef Text, size_t Offset) {
  return Text.take_front(Offset).rfind('\n') + 1;
}

std::string SourceText::locate(size_t Offset) const {
  Part At = find(Offset);
  return formatv("{0}:{1}:{2}", At.Name,
                 At.Whole.take_front(At.Begin).count('\n') + 1,
                 At.Begin - findLineStart(At.Whole, At.Begin) + 1);
}

Error SourceText::errorAt(size_t Offset, const Twine &Message) const {
  Part At = find(Offset);
  size_t Start = findLineStart(At.Whole, At.Begin);
  StringRef Line = At.Whole.substr(Start).split('\n').first.rtrim();
  if (Line.empty() || Line.size() > MaxEchoedLine)
    return failure("{0}: {1}", locate(Offset), Message);
  std::string Indent = At.Whole.slice(Start, At.Begin).str();
  for (char &C : Indent)
    C = C == '\t' ? C : ' ';
  return failure("{0}: {1}\n{2}\n{3}^", locate(Offset), Message, Line, Indent);
}

} // namespace abismith
