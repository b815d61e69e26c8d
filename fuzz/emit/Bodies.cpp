// The ways in which a callee makes and returns its result.
#include "fuzz/emit/CaseWriter.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;

namespace {
/// Each body inspects exactly once, on the path that it takes.
class BodyWriter {
public:
  BodyWriter(CaseWriter &W, Code &Out, function_ref<void(StringRef)> Inspect)
      : W(W), Out(Out), Inspect(Inspect), Other(W.C.Callee.OtherPath) {}
  void write();

private:
  void give(const Twine &Expression) { Out.line("return " + Expression + ";"); }
  void giveLocal() {
    Inspect("r");
    give("r");
  }
  void giveTemporary() {
    Inspect("");
    give(temporary(W.Result));
  }
  void local(const Twine &Name, emit::Value V) {
    Out.line(W.variable(Name, V));
  }
  std::string declared(const Twine &Name) {
    return declare(W.Table.name(W.C.Result), Name);
  }
  std::string temporary(emit::Value V) { return prvalue(W.Table, V); }
  /// True on the first path, false on the other.
  std::string condition() { return (Other ? "!" : "") + W.one(); }
  /// What the first path and the other path yield.
  emit::Value first() const { return Other ? W.Decoy : W.Result; }
  emit::Value second() const { return Other ? W.Result : W.Decoy; }

  void unnamed();
  void filled();
  void early();
  void scopes();
  void branches();
  void statement();

  CaseWriter &W;
  Code &Out;
  function_ref<void(StringRef)> Inspect;
  bool Other;
};
} // namespace

void BodyWriter::unnamed() {
  Inspect("");
  bool Throws = W.C.Callee.Leaves == Exit::Temporary;
  std::string Bomb = Throws ? W.Table.use(Fixture::Bomb) + "()" : "";
  if (!W.C.Result.isVoid())
    give(Bomb + (Throws ? ", " : "") + temporary(W.Result));
  else if (Throws)
    Out.line(Bomb + ";");
}

void BodyWriter::filled() {
  std::string Zero =
      W.Table.isCXX() ? " = " + W.Table.name(W.C.Result) + "()" : " = {}";
  Out.line(declared("r") + (W.C.Callee.Makes == Body::Zeroed ? Zero : "") +
           ";");
  for (auto [Index, L] : enumerate(W.Table.leaves(W.C.Result)))
    Out.line(L.in("r") + " = " + literal(W.Table, L, W.Result.Serial + Index) +
             ";");
  giveLocal();
}

void BodyWriter::early() {
  Out.open("if (" + condition() + ")");
  Other ? give(temporary(W.Decoy)) : giveTemporary();
  Out.close();
  local("r", second());
  Other ? giveLocal() : give("r");
}

void BodyWriter::scopes() {
  Out.open("");
  local("r", first());
  if (!Other)
    Inspect("r");
  Out.line("if (" + condition() + ") return r;");
  Out.close();
  local("r", second());
  Other ? giveLocal() : give("r");
}

void BodyWriter::branches() {
  std::string First = W.factory(W.Out.Callee, "first", first());
  std::string Second = W.factory(W.Out.Callee, "second", second());
  local("r", W.Decoy);
  Out.line("if (" + condition() + ") r = " + First + "; else r = " + Second +
           ";");
  giveLocal();
}

void BodyWriter::statement() {
  Inspect("");
  Out.line("struct { " + declared("first") + "; " + declared("second") +
           "; } pair = {" + temporary(W.Decoy) + ", ({ if (" + W.one() +
           ") return " + temporary(W.Result) + "; " + temporary(W.Decoy) +
           "; })};");
  give(temporary(W.Decoy));
}

void BodyWriter::write() {
  const model::Type &T = W.C.Result;
  switch (W.C.Callee.Makes) {
  case Body::Prvalue:
    return unnamed();
  case Body::Named:
    local("r", W.Result);
    return giveLocal();
  case Body::Filled:
  case Body::Zeroed:
    return filled();
  case Body::Braced:
    Inspect("");
    return give(initialiser(W.Table, W.Result));
  case Body::Converted:
    Out.line("struct Source { operator " + W.Table.name(T) + "() { return " +
             temporary(W.Result) + "; } };");
    Inspect("");
    return give("Source()");
  case Body::Candidates:
    local("r", first());
    local("other", second());
    Inspect(Other ? "other" : "r");
    Out.line("if (" + condition() + ") return r;");
    return give("other");
  case Body::Early:
    return early();
  case Body::Scopes:
    return scopes();
  case Body::Loop:
    Out.open("for (int i = 0;; ++i)");
    local("r", W.Result);
    Out.line("if (i < " + W.one() + ") continue;");
    giveLocal();
    return Out.close();
  case Body::Goto:
    Out.line("int tries = 0;");
    Out.line("again:;");
    local("r", W.Result);
    Out.line("if (tries++ < " + W.one() + ") goto again;");
    return giveLocal();
  case Body::Conditional:
    local("r", first());
    Inspect("r");
    return give(condition() + " ? r : " + temporary(second()));
  case Body::Comma:
    local("r", W.Result);
    Inspect("r");
    return give("(void)" + W.one() + ", r");
  case Body::Branches:
    return branches();
  case Body::Snapshot:
    local("original", W.Result);
    Out.line(declared("r") + " = original;");
    Out.line("original = " + temporary(W.Decoy) + ";");
    Out.line(W.Report.use(Helper::Publish) + "(&original, 1);");
    return giveLocal();
  case Body::Wrapped:
    local("part", {&T.Members[0].Ty, W.Result.Serial});
    Out.line(declared("r") + " = " + initialiser(W.Table, W.Result, "part") +
             ";");
    return giveLocal();
  case Body::Parameter:
    Inspect("");
    return give(W.argumentName(0));
  case Body::Statement:
    return statement();
  case Body::Quotient:
    local("r", W.Result);
    Out.line(declared("unit") + " = " + W.one() + ";");
    Inspect("r");
    return give("r / unit");
  }
}

void writeBody(CaseWriter &W, Code &Out,
               function_ref<void(StringRef)> Inspect) {
  BodyWriter(W, Out, Inspect).write();
}

} // namespace abismith::emit
