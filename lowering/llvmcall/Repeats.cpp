#include "lowering/llvmcall/Repeats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/AsmParser/LLLexer.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace abismith {
namespace {

/// The name in a declaration or a definition.
struct Mention {
  std::string Name;
  size_t Offset = 0;
  /// Of a function or a variable with a body, which cannot be a repeat.
  bool IsDefinition = false;
};

} // namespace

static std::vector<Mention> findMentions(StringRef Text, LLVMContext &Context) {
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), {});
  SMDiagnostic LeftToTheParser;
  LLLexer Lexer(Text, Sources, LeftToTheParser, Context);

  std::vector<Mention> Found;
  Mention Latest;
  lltok::Kind Opener = lltok::Eof, Last = lltok::Eof, BeforeLast = lltok::Eof;
  for (lltok::Kind Token = Lexer.Lex();
       Token != lltok::Eof && Token != lltok::Error; Token = Lexer.Lex()) {
    if (Last == lltok::equal &&
        (BeforeLast == lltok::GlobalVar ||
         (BeforeLast == lltok::LocalVar && Token == lltok::kw_type))) {
      Latest.IsDefinition = Token != lltok::kw_type &&
                            Token != lltok::kw_external &&
                            Token != lltok::kw_extern_weak;
      Found.push_back(Latest);
    }
    if (Token == lltok::GlobalVar || Token == lltok::LocalVar)
      Latest = {(Token == lltok::GlobalVar ? "@" : "%") + Lexer.getStrVal(),
                size_t(Lexer.getLoc().getPointer() - Text.data()),
                Opener == lltok::kw_define};
    if (Token == lltok::GlobalVar && Opener != lltok::Eof)
      Found.push_back(Latest);
    if (Token == lltok::kw_declare || Token == lltok::kw_define)
      Opener = Token;
    else if (Token == lltok::GlobalVar || Token == lltok::GlobalID)
      Opener = lltok::Eof;
    BeforeLast = std::exchange(Last, Token);
  }
  return Found;
}

/// The length of the name that \p Text starts with, sigil and quotes included.
static size_t measureName(StringRef Text) {
  if (Text[1] == '"')
    return Text.find('"', 2) + 1;
  return Text.find_if_not(
      [](char C) { return isAlnum(C) || StringRef("-$._").contains(C); }, 1);
}

TopLevelNames renameRepeats(SourceText &Text, LLVMContext &Context) {
  std::vector<Mention> Mentions = findMentions(Text.text(), Context);
  StringSet<> Taken;
  for (const Mention &M : Mentions)
    if (M.IsDefinition)
      Taken.insert(M.Name);

  TopLevelNames Names;
  std::vector<SourceText::Edit> Edits;
  size_t Added = 0, Removed = 0;
  for (const Mention &M : Mentions) {
    size_t Offset = M.Offset + Added - Removed;
    if (M.IsDefinition || Taken.insert(M.Name).second) {
      Names.Offsets.try_emplace(M.Name, Offset);
      continue;
    }
    std::string Fresh = M.Name[0] + ("llvmcall.repeat." + utostr(Edits.size()));
    size_t Length = measureName(StringRef(Text.text()).substr(M.Offset));
    Names.Offsets.try_emplace(Fresh, Offset);
    Names.Repeats.emplace_back(Fresh, M.Name);
    Edits.push_back({M.Offset, Length, Fresh});
    Added += Fresh.size();
    Removed += Length;
  }
  Text.apply(Edits);
  return Names;
}

} // namespace abismith
