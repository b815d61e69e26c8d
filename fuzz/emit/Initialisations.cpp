// The destinations that a call initialises.
#include "fuzz/case/Traits.h"
#include "fuzz/emit/CallSite.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;

void CallSite::passOn() {
  std::string Other = W.factory(W.Out.Caller, "make_other", W.Old);
  Facts Both = factsOf(W.Table, W.Result, "r", "result");
  append_range(Both, factsOf(W.Table, W.Old, "other", "other result"));
  W.Out.Caller.open(W.attributes(/*NoInline=*/true) + "void " +
                    W.global("use(") + declare(T, "r") + ", " +
                    declare(T, "other") + ")");
  W.Report.expect(W.Out.Caller, Concern::Value, Both);
  W.Out.Caller.close();
  Out.line(W.global("use(") + call() + ", " + Other + ");");
}

/// No call follows the copy, so nothing but the comparison keeps the two apart.
void CallSite::compareTwins() {
  std::string Call = call();
  Code &Half = W.Out.Caller;
  Half.open(W.attributes(/*NoInline=*/true) + "int " + W.global("twins(void)"));
  Half.line(declare(T, "first = ") + Call + ";");
  Half.line(declare(T, "r = first;"));
  Half.line("if (" + anyIsWrong(factsOf(W.Table, W.Result, "r", "")) +
            ") return 2;");
  Half.line("return &first == &r;");
  Half.close();
  W.Report.expect(Out, Concern::Neighbour,
                  integerFact("copy of the result", W.global("twins()"), 0));
}

void CallSite::initialiseCopy() {
  Out.line(declare(T, "first = ") + call() + ";");
  if (Plan.Into == Destination::Interrupted) {
    Out.open("");
    Out.line(declare(T, "other = ") +
             W.factory(W.Out.Caller, "make_other", W.Old) + ";");
    Out.line(W.Report.use(Helper::Publish) + "(&other, 1);");
    Out.close();
  }
  Out.line(declare(T, "r = ") + W.moved(C.Result, "first") + ";");
  if (Plan.Into == Destination::Interrupted)
    Out.line(W.Report.use(Helper::Publish) + "(&r, 1);");

  if (Plan.Into != Destination::Diverged)
    return;
  std::vector<Leaf> Leaves = W.Table.leaves(C.Result);
  Out.line(Leaves.front().in("first") + " = " +
           literal(W.Table, Leaves.front(), W.Decoy.Serial) + ";");
  Out.line(
      Leaves.back().in("r") + " = " +
      literal(W.Table, Leaves.back(), W.Result.Serial + Leaves.size() - 1) +
      ";");
}

void CallSite::initialiseInPlace() {
  std::string Call = call();
  Out.line("using Object = " + T + ";");
  Out.line("alignas(Object) unsigned char bytes[sizeof(Object) + 1];");
  Out.line("bytes[sizeof(Object)] = " + Twine(ByteAfter) + ";");
  Out.line(W.Table.use(Fixture::Place) + " place = {bytes};");
  Out.line("Object &r = *new (&place) Object(" + Call + ");");
  expectResult("r");
  if (!traitsOf(C.Result, C.Lang).TriviallyDestructible)
    Out.line("r.~Object();");
  Neighbours.push_back(
      integerFact("byte after", "bytes[sizeof(Object)]", ByteAfter));
}

/// In a batch, a failure before main would be nobody's. There the initialiser
/// is compiled but skips the call, and the case makes it again.
void CallSite::initialiseGlobal() {
  std::string Call = call(), Global = W.global("global");
  if (W.Report.coversStartUp()) {
    W.Out.Caller.line(declare(T, Global) + " = " + Call + ";");
    return expectResult(Global);
  }
  W.Out.Caller.line(declare(T, Global) + " = !" + W.one() + " ? " + Call +
                    " : " + prvalue(W.Table, W.Old) + ";");
  Out.line(declare(T, "r = ") + Call + ";");
  expectResult("r");
}

/// A virtual base is built first and laid out last, so it is alive in the tail
/// padding while the result arrives.
void CallSite::initialiseSubobject() {
  std::string Call = call();
  std::string Whole = "struct Whole : virtual " + W.Table.use(Fixture::Guard);
  bool IsMember = Plan.Into == Destination::Overlap;
  if (Plan.Into == Destination::Delegate) {
    W.Out.Caller.line(T + "::" + T + "(Delegate) : " + T + "(" + Call + ") {}");
    Call = "Delegate()";
  }
  if (IsMember) {
    Out.line("struct Holder { [[no_unique_address]] " + T +
             " m; Holder() : m(" + Call + ") {} };");
    Out.line(Whole + ", Holder {} w;");
  } else {
    Out.line(Whole + ", " + T + " { Whole() : " + T + "(" + Call + ") {} } w;");
  }
  expectResult(IsMember ? "w.m" : "static_cast<" + T + " &>(w)", IsMember);
  Neighbours.push_back({Fact::Opaque, "virtual base behind",
                        "__builtin_memcmp(w.guard, Guard().guard, 16)", "0",
                        APInt(8, 1)});
}

void CallSite::initialise() {
  if (C.Result.isVoid())
    return Out.line(call() + ";");
  switch (Plan.Into) {
  case Destination::Nothing:
    return Out.line(call() + ";");
  case Destination::Reference:
    Out.line(declare(T, "&&r = ") + call() + ";");
    break;
  case Destination::Copy:
  case Destination::Diverged:
  case Destination::Interrupted:
    initialiseCopy();
    break;
  case Destination::Member:
    defineHolder();
    Out.line("struct Holder h = " + holding(call()) + ";");
    return expectResult("h.m");
  case Destination::Element:
    Out.line(declare(T, "v[2] = {") + prvalue(W.Table, W.Old) + ", " + call() +
             "};");
    append_range(Neighbours, factsOf(W.Table, W.Old, "v[0]", "element before"));
    return expectResult("v[1]");
  case Destination::Twin:
    return compareTwins();
  case Destination::Argument:
    return passOn();
  case Destination::Placement:
    return initialiseInPlace();
  case Destination::Global:
    return initialiseGlobal();
  case Destination::Base:
  case Destination::Delegate:
  case Destination::Overlap:
    return initialiseSubobject();
  default:
    Out.line((Plan.Into == Destination::Static ? "static " : "") +
             declare(T, "r = ") + call("r") + ";");
  }
  expectResult("r");
}

} // namespace abismith::emit
