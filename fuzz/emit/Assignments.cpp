// The destinations that a call is assigned to.
#include "fuzz/emit/CallSite.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;

std::string CallSite::prepareTarget() {
  std::string Old = initialiser(W.Table, W.Old);
  switch (Plan.Into) {
  case Destination::Fresh:
    Out.line(declare(T, "x;"));
    return "x";
  case Destination::AssignedMember:
  case Destination::PackedMember:
  case Destination::Literal:
    defineHolder(Plan.Into == Destination::PackedMember
                     ? "__attribute__((packed, aligned(16))) "
                     : "");
    Out.line("struct Holder h = " + holding(Old) + ";");
    return "h.m";
  case Destination::AssignedElement:
  case Destination::Shifted:
    Out.line(declare(T, "v[2] = {") + Old + ", " +
             initialiser(W.Table, W.Decoy) + "};");
    Neighbours = factsOf(W.Table, W.Decoy, "v[1]", "element after");
    return "v[!" + W.one() + "]";
  case Destination::OutOfRange:
    Out.line(declare(T, "v[2];"));
    Out.line("long far = (long)" + W.one() + " << 24;");
    return "v[far]";
  case Destination::Rebuilt:
    W.Out.Caller.line(declare(T, W.global("global;")));
    return W.global("global");
  case Destination::AssignedGlobal:
    Out.line(W.global("global = ") + prvalue(W.Table, W.Old) + ";");
    return W.global("global");
  case Destination::Pointee:
    Out.line(W.variable("x", W.Old));
    Out.line(declare(T, "*volatile at = &x;"));
    return "(*at)";
  case Destination::AssignedBase:
    Out.line("struct Whole : " + T + " { char after; } w = {" + Old + ", " +
             Twine(ByteAfter) + "};");
    Out.line(T + " &x = w;");
    Neighbours.push_back(integerFact("byte after", "w.after", ByteAfter));
    return "x";
  case Destination::Volatile:
    Out.line(declare(qualify(T, "volatile"), "x = ") + Old + ";");
    return "x";
  default:
    Out.line(W.variable("x", W.Old));
    return "x";
  }
}

/// The result waits in a variable while something else happens.
void CallSite::storeLater(const std::string &Call) {
  if (Plan.Into == Destination::Shifted)
    Out.line("int i = 1;");
  Out.line(declare(T, "r = ") + Call + ";");
  std::string Store = " = " + W.moved(C.Result, "r") + ";";
  switch (Plan.Into) {
  case Destination::Shifted:
    Out.line("i -= " + W.one() + ";");
    return Out.line("v[i]" + Store);
  case Destination::Skipped:
    return Out.line("if (!" + W.one() + ") x" + Store);
  case Destination::Late:
    expectOld("x", "destination");
    return Out.line("x" + Store);
  default:
    Out.open("for (int i = 0;; ++i)");
    Out.line("x = r;");
    Out.line("if (i == " + W.one() + ") break;");
    Out.line("x = " + prvalue(W.Table, W.Old) + ";");
    Out.close();
  }
}

/// Only the body of each function says whether the global can be its slot.
void CallSite::rebuild(const std::string &Global) {
  Code &Half = W.Out.Caller;
  Half.open("static " + W.attributes(/*NoInline=*/true) +
            W.returning(W.global("rebuild"), "void"));
  Half.line(W.variable("r", W.Decoy));
  for (const Leaf &L : W.Table.leaves(C.Result))
    Half.line(L.in("r") + " = " + L.in(Global) + ";");
  Half.line("return r;");
  Half.close();
  Out.line(Global + " = " + W.global("rebuild();"));
}

void CallSite::store(const std::string &Target, const std::string &Call) {
  switch (Plan.Into) {
  case Destination::Literal:
    return Out.line((W.Table.isCXX() ? "h = Holder" : "h = (struct Holder)") +
                    holding(Call) + ";");
  case Destination::Shifted:
  case Destination::Late:
  case Destination::Skipped:
  case Destination::Repeated:
    return storeLater(Call);
  case Destination::OutParameter:
    W.Out.Caller.line(W.attributes(/*NoInline=*/true) + "void " +
                      W.global("assign(") + declare(T, "*out) { *out = ") +
                      Call + "; }");
    return Out.line(W.global("assign(&x);"));
  case Destination::Rebuilt:
    Out.line(Target + " = " + W.factory(W.Out.Caller, "make_other", W.Old) +
             ";");
    expectOld(Target, "other result");
    Out.line(Target + " = " + Call + ";");
    return rebuild(Target);
  default:
    Out.line(Target + " = " + Call + ";");
  }
}

void CallSite::assign(const std::string &Target) {
  std::string Save = W.global("saved = &") + Target + ";";
  if (Plan.Seen == Alias::Saved)
    Out.line(Save);
  std::string Call = call(Target);
  bool Abandoned = neverReturns();
  bool Jumps = C.Callee.Leaves == Exit::LongJump;
  if (Abandoned)
    Out.open(Jumps ? "if (!setjmp(" + W.Report.use(Helper::Landing) + "))"
                   : "try");
  store(Target, Call);
  if (Abandoned)
    Out.close(Jumps ? "" : " catch (int) {}");

  if (Plan.Into == Destination::OutOfRange)
    return;

  // Otherwise an optimiser answers from what it knows, and never looks.
  if (Plan.Reread)
    Out.line(declare(qualify(T, "volatile"), "*seen = &x;"));
  std::string Object = Plan.Reread ? "(*seen)" : Target;
  if (Abandoned || Plan.Into == Destination::Skipped)
    expectOld(Object, "destination");
  else
    expectResult(Object);
  if (!Plan.Looped)
    return;
  expectNeighbours();
  Out.line(Target + " = " + prvalue(W.Table, W.Old) + ";");
  if (Plan.Seen == Alias::Later)
    Out.line(Save);
}

} // namespace abismith::emit
