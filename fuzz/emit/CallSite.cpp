#include "fuzz/emit/CallSite.h"

#include "fuzz/case/Layout.h"
#include "fuzz/case/Traits.h"
#include "oracle/runtime/Runtime.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;

bool CallSite::neverReturns() const {
  return C.Callee.Leaves != Exit::None && C.Callee.Leaves < Exit::Constructor &&
         !C.Callee.Caught;
}

/// Declares what the argument needs, and returns its expression.
std::string CallSite::argument(size_t Index) {
  emit::Value V = W.Arguments[Index];
  Source From = C.Arguments[Index].From;
  std::string Name = W.argumentName(Index), Type = W.Table.name(*V.Ty);
  if (Plan.Into == Destination::FedBack && Index == 0)
    return "x";
  if (From == Source::Literal)
    return prvalue(W.Table, V);
  if (From == Source::Result)
    return W.factory(W.Out.Caller, "make_" + Name, V);
  if (From == Source::Dirty) {
    Out.line("volatile int " + Name + " = " + dirtyLiteral(W.Table, V) + ";");
    return "(" + Type + ")" + Name;
  }

  Out.line(W.variable(Name, V));
  switch (From) {
  case Source::Moved:
    return W.moved(*V.Ty, Name);
  case Source::Guarded:
    return "*(" + Type + " *)" + W.Report.use(Helper::Guard) + "(&" + Name +
           ", sizeof " + Name + ")";
  case Source::Snapshot:
    Out.line(declare(Type, Name + "_copy = ") + Name + ";");
    Out.line(Name + " = " + prvalue(W.Table, {V.Ty, V.Serial + 1}) + ";");
    return Name + "_copy";
  default:
    break;
  }
  if (C.Callee.Scribble)
    append_range(Neighbours, factsOf(W.Table, V, Name,
                                     "caller's " + W.argumentPath(Index)));
  if (From == Source::Variable)
    return Name;
  Out.line(declare(Type, "*volatile " + Name + "_at = &" + Name + ";"));
  return "*" + Name + "_at";
}

std::string CallSite::function() {
  std::string Name = W.global("f"), Pointer = W.global("pointer");
  switch (C.Via) {
  case Call::Indirect:
    W.Out.Caller.line("__typeof__(" + Name + ") *volatile " + Pointer + " = " +
                      Name + ";");
    return Pointer;
  case Call::Shimmed:
    W.Out.Caller.line("__typeof__(" + Name + ") *volatile " + Pointer +
                      " = (__typeof__(" + Name + ") *)" +
                      W.Report.use(Helper::Shim) + ";");
    return Pointer;
  case Call::Weak:
    W.Out.Caller.line("__attribute__((weak)) " + W.prototype() +
                      (C.Result.isVoid()
                           ? " {}"
                           : " { return " + prvalue(W.Table, W.Decoy) + "; }"));
    return Name;
  case Call::MethodPointer:
    W.Out.Caller.line("auto " + Pointer + " = &" + W.global("Host::") + Name +
                      ";");
    return "(" + W.global("host->*") + Pointer + ")";
  case Call::Constructor:
    return "(void)" + Name;
  default:
    return hasObject(C.Via) ? W.global("host->") + Name : Name;
  }
}

/// Whether every compiler for x86-64 returns T through a hidden pointer.
static bool isSurelyInMemory(const model::Type &T, Dialect Lang) {
  Footprint F = footprintOf(T, Arch::X86_64, Lang);
  return (T.isRecord() && popcount(F.IntegerBytes) > 16) || pointsIntoItself(T);
}

void CallSite::prepareShim() {
  auto Slot = [&](unsigned Index) {
    return W.Report.use(Helper::Registers) + "[" + utostr(Index) + "]";
  };
  auto Pattern = [](unsigned Index) { return 0x5a5a5a5a5a5a5a00 + Index; };
  Out.line(Slot(ABI_TARGET) + " = (long)" + W.global("f;"));
  unsigned Index = ABI_RBX;
  for (const char *Name : {"rbx", "rbp", "r12", "r13", "r14", "r15"}) {
    std::string Literal = "0x" + utohexstr(Pattern(Index), true);
    Out.line(Slot(Index) + " = " + Literal + ";");
    Neighbours.push_back(
        {Fact::Signed, Name, Slot(Index), Literal, APInt(64, Pattern(Index))});
    ++Index;
  }
  if (isSurelyInMemory(C.Result, C.Lang))
    Neighbours.push_back(
        {Fact::Opaque, "rax", Slot(ABI_RAX), Slot(ABI_RDI), APInt(8, 1)});
}

std::string CallSite::call(const Twine &Destination) {
  SmallVector<std::string> List;
  if (W.takesDestination())
    List.push_back(("&" + Destination).str());
  for (size_t I = 0; I < C.Arguments.size(); ++I)
    List.push_back(argument(I));
  if (C.Via == Call::Shimmed)
    prepareShim();
  return function() + "(" + join(List, ", ") + ")";
}

void CallSite::expectResult(const Twine &Object, bool WithVirtualBases) {
  W.Report.expect(
      Out, Concern::Value,
      factsOf(W.Table, W.Result, Object, "result", WithVirtualBases));
}

void CallSite::expectOld(const Twine &Object, const Twine &Path) {
  W.Report.expect(Out, Concern::Neighbour,
                  factsOf(W.Table, W.Old, Object, Path));
}

void CallSite::expectNeighbours() {
  W.Report.expect(Out, Concern::Neighbour, std::exchange(Neighbours, {}));
}

void CallSite::defineHolder(StringRef Attributes) {
  Out.line("struct " + Attributes + "Holder { char before; " + declare(T, "m") +
           "; char after; };");
  Neighbours.push_back(integerFact("byte before", "h.before", ByteBefore));
  Neighbours.push_back(integerFact("byte after", "h.after", ByteAfter));
}

std::string CallSite::holding(const Twine &Member) {
  return ("{" + Twine(ByteBefore) + ", " + Member + ", " + Twine(ByteAfter) +
          "}")
      .str();
}

void CallSite::write() {
  bool Assigns = isAssignment(Plan.Into);
  // Whether a fuse burns down depends on elision, so either end is right.
  bool Fused = C.Callee.Leaves >= Exit::Constructor;
  bool Catches = Fused || (neverReturns() && !Assigns);
  Out.open(W.attributes() + "void " + W.global("run(void)"));
  if (Fused)
    Out.line(W.Report.use(Helper::Fuse) + " = " + Twine(C.Callee.Fuse + 1) +
             ";");
  if (Catches)
    Out.open("try");
  std::string Target = Assigns ? prepareTarget() : "";
  if (Plan.Looped)
    W.Report.openRounds(Out);
  Assigns ? assign(Target) : initialise();
  expectNeighbours();
  if (Plan.Looped)
    Out.close();
  if (Catches)
    Out.close(" catch (int) {}");
  Out.close();
  W.Out.Caller.append(Out);
}

void writeCaller(CaseWriter &W) { CallSite(W).write(); }

} // namespace abismith::emit
