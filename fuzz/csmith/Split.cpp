#include "fuzz/csmith/Split.h"

#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace abismith {
namespace {

/// `see` adds, so the checksum does not depend on the order of calls, which C
/// leaves open.
constexpr StringLiteral Prelude = R"(typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;

extern uint64_t checksum;
static void see(uint64_t hash) { checksum += hash; }
__attribute__((noinline)) static uint64_t mix(uint64_t hash, uint64_t value) {
  return (hash ^ hash >> 29) * 1000003 + value;
}
static uint32_t hash_float(float value) {
  union { float real; uint32_t bits; } both = {value};
  return both.bits;
}

)";

/// "const struct S0 *p_1", or "signed f2 : 7".
struct Declarator {
  StringRef Type, Name, Width;

  explicit Declarator(StringRef Text) {
    std::tie(Text, Width) = Text.trim(" ;").split(" : ");
    Name = Text.substr(Text.find_last_of(" *") + 1);
    Type = Text.drop_back(Name.size()).rtrim();
  }

  bool isPointer() const { return Type.contains('*'); }
  bool isPadding() const { return Width == "0"; }
  bool isAggregate() const {
    return !isPointer() && (Type.contains("struct") || Type.contains("union"));
  }
  /// "S0" or "int32_t".
  StringRef typeName() const { return Type.substr(Type.rfind(' ') + 1); }
};

struct Definition {
  StringRef Head;
  ArrayRef<StringRef> Statements;

  Declarator result() const { return Declarator(Head.split('(').first); }
  StringRef parameters() const { return Head.split('(').second.drop_back(); }
};

/// The position after the parenthesis that closes the first one in \p Text.
size_t endOfCall(StringRef Text) {
  size_t At = Text.find('(') + 1;
  for (int Depth = 1; Depth && At < Text.size(); ++At)
    Depth += (Text[At] == '(') - (Text[At] == ')');
  return At;
}

class Splitter {
public:
  Expected<SplitProgram> split(ArrayRef<StringRef> Lines) {
    while (!Lines.empty()) {
      StringRef Line = Lines.consume_front();
      auto TakeBlock = [&] {
        auto Block = Lines.take_until([](StringRef L) { return L[0] == '}'; });
        Lines = Lines.drop_front(std::min(Block.size() + 1, Lines.size()));
        return Block;
      };
      if (Line.starts_with("#pragma"))
        Types += Line.str() + "\n";
      else if (Line.starts_with("struct") || Line.starts_with("union"))
        addType(Line, TakeBlock());
      else if (Line.starts_with("int main"))
        addRun(TakeBlock());
      else if (Line.consume_front("static ") && Line.ends_with(")"))
        Functions.push_back({Line, TakeBlock()});
      else if (Line.contains(" = "))
        addGlobal(Line);
    }
    if (Functions.empty() || Run.empty())
      return harnessError("csmith printed no program that abismith can read");
    return assemble();
  }

private:
  /// An integer that stands for \p Value, or nothing if it has none that is the
  /// same in every run.
  std::string hashOf(const Declarator &D, const Twine &Value) const {
    if (D.isPointer() || D.isPadding())
      return "";
    if (Hashable.contains(D.typeName()))
      return ("hash_" + D.typeName() + "(" + Value + ")").str();
    return D.isAggregate() ? "" : Value.str();
  }

  std::string hashOfAll(ArrayRef<StringRef> Texts, StringRef Prefix) const {
    std::string All;
    for (StringRef Text : Texts) {
      Declarator D(Text);
      if (std::string One = hashOf(D, Prefix + D.Name); !One.empty())
        All = All.empty() ? One : formatv("mix({0}, {1})", All, One).str();
    }
    return All;
  }

  void addType(StringRef Head, ArrayRef<StringRef> Fields) {
    Types += formatv("{0}\n{1}\n};\n", Head, join(Fields, "\n"));
    StringRef Type = Head.rtrim(" {"), Name = Type.split(' ').second;
    // Whichever member of a union is live, it fills the first byte.
    auto FillsFirstByte = [](StringRef Field) {
      return !Declarator(Field).isPointer() && Declarator(Field).Width.empty();
    };
    std::string Hash = Type.starts_with("struct") ? hashOfAll(Fields, "v.")
                       : all_of(Fields, FillsFirstByte) ? "*(uint8_t *)&v"
                                                        : "";
    if (Hash.empty())
      return;
    Hashable.insert(Name);
    Hashes += formatv("static uint64_t hash_{0}({1} v) {{ return {2}; }\n",
                      Name, Type, Hash);
  }

  void addGlobal(StringRef Line) {
    Externs += formatv("extern {0};\n", Line.split(" = ").first);
    Globals += Line.str() + "\n";
  }

  /// Csmith's `main`, without its library.
  void addRun(ArrayRef<StringRef> Statements) {
    Run = "void run(void)\n";
    for (StringRef Line : Statements) {
      StringRef Indent = Line.take_while(isSpace), Text = Line.ltrim();
      StringRef Value = Text.split('(').second.split(',').first;
      if (Text.starts_with("transparent_crc"))
        Run += formatv(Value.consume_front("&")
                           ? "{0}checksum = mix(checksum, hash_float({1}));\n"
                           : "{0}checksum = mix(checksum, {1});\n",
                       Indent, Value);
      else if (!Text.contains("print_hash") && !Text.contains("platform_") &&
               !Text.starts_with("crc32") && !Text.starts_with("return"))
        Run += observeResults(Line);
    }
    Run += "}\n";
  }

  const Definition *calledAt(StringRef Text) const {
    StringRef Name = Text.split('(').first;
    auto Found = find_if(Functions, [&](const Definition &F) {
      return F.result().Name == Name;
    });
    return Found == Functions.end() ? nullptr : &*Found;
  }

  /// Most results are dropped by a comma or soon overwritten, where a wrong one
  /// would go unseen. An assignment stays whole, to keep its destination.
  std::string observeResults(StringRef Statement) const {
    std::string Line = Statement.str();
    for (size_t At = Line.size();
         At && (At = Line.rfind("func_", At - 1)) != std::string::npos;) {
      StringRef Rest = StringRef(Line).substr(At);
      const Definition *Callee = calledAt(Rest);
      size_t Start = At, End = At + endOfCall(Rest);
      StringRef After = StringRef(Line).substr(End);
      if (After == ";")
        Start = Line.find_first_not_of(' ');
      else if (!After.starts_with(" , "))
        continue;
      if (!Callee || !Callee->result().isAggregate())
        continue;
      std::string Hash =
          hashOf(Callee->result(), StringRef(Line).slice(Start, End));
      if (!Hash.empty())
        Line.replace(Start, End - Start, "see(" + Hash + ")");
      At = std::min(At, Start);
    }
    return Line + "\n";
  }

  std::string define(const Definition &F) const {
    std::string Text = F.Head.str() + "\n{\n";
    SmallVector<StringRef> Parameters;
    if (F.parameters() != "void")
      F.parameters().split(Parameters, ',');
    if (std::string Hash = hashOfAll(Parameters, ""); !Hash.empty())
      Text += "    see(" + Hash + ");\n";
    for (StringRef Statement : F.Statements.drop_front())
      Text += observeResults(Statement);
    return Text + "}\n";
  }

  /// Puts \p F in a half, unless it has one, and what it calls in the other.
  void place(const Definition &F, bool Callee) {
    if (!Placed.insert(F.result().Name).second)
      return;
    (Callee ? CalleeHalf : CallerHalf) += define(F);
    for (StringRef Line : F.Statements)
      while (!(Line = Line.substr(Line.find("func_"))).empty()) {
        if (const Definition *Called = calledAt(Line))
          place(*Called, !Callee);
        Line = Line.drop_front();
      }
  }

  SplitProgram assemble() {
    SplitProgram Result;
    std::string Prototypes;
    for (const Definition &F : Functions) {
      place(F, /*Callee=*/true);
      Prototypes += formatv("__attribute__((noinline)) {0};\n", F.Head);
      ++Result.Functions;
      Result.AggregateReturns += F.result().isAggregate();
    }
    Result.Body = formatv("{0}{1}{2}\n{3}{4}\n#ifdef CALLEE\n{5}#else\n"
                          "uint64_t checksum;\n{6}{7}{8}#endif\n",
                          Prelude, Types, Hashes, Externs, Prototypes,
                          CalleeHalf, Globals, CallerHalf, Run);
    return Result;
  }

  std::vector<Definition> Functions;
  /// The types that have a function `hash_NAME`.
  StringSet<> Hashable = {"float"};
  StringSet<> Placed;
  std::string Types, Hashes, Externs, Globals, CalleeHalf, CallerHalf, Run;
};

/// Whether \p Word is a name at file scope that Csmith or the Splitter made up.
bool isOwnName(StringRef Word) {
  StringRef Stem = Word.rtrim("0123456789");
  return Word == "run" ||
         (Stem != Word &&
          is_contained({"g_", "func_", "S", "U", "hash_S", "hash_U"}, Stem));
}

} // namespace

std::string combineBodies(const std::map<uint64_t, StringRef> &Bodies) {
  auto InWord = [](char C) { return isAlnum(C) || C == '_'; };
  std::string Text = Prelude.str(), Calls;
  for (auto [Number, Body] : Bodies) {
    std::string Prefix = formatv("c{0}_", Number);
    Calls += "  " + Prefix + "run();\n";
    for (Body.consume_front(Prelude); !Body.empty();) {
      StringRef Token =
          InWord(Body[0]) ? Body.take_while(InWord) : Body.take_until(InWord);
      if (isOwnName(Token))
        Text += Prefix;
      Text += Token;
      Body = Body.drop_front(Token.size());
    }
  }
  return Text + "#ifndef CALLEE\nvoid run(void) {\n" + Calls + "}\n#endif\n";
}

Expected<SplitProgram> splitCsmithOutput(StringRef Output) {
  SmallVector<StringRef> Lines;
  for (StringRef Line : split(Output, '\n'))
    if (!Line.rtrim().empty() && !Line.starts_with("//"))
      Lines.push_back(Line.rtrim());
  return Splitter().split(Lines);
}

} // namespace abismith
