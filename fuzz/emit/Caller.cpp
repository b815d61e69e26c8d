// The caller's half of a case: the arguments, the call and its destination.
#include "fuzz/case/Traits.h"
#include "fuzz/emit/CaseWriter.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;

namespace {
class CallerWriter {
public:
  explicit CallerWriter(CaseWriter &W)
      : W(W), C(W.C), Plan(C.Caller), T(W.Table.name(C.Result)) {}
  void write();

private:
  std::string argument(size_t Index);
  std::string function();
  std::string call(const Twine &Destination = "");
  void expectResult(const Twine &Object, bool WithVirtualBases = true);
  void expectNeighbours();
  void defineHolder(StringRef Attributes = "");
  std::string holding(const Twine &Member);

  void initialise();
  void initialiseInPlace();
  void initialiseGlobal();
  void initialiseSubobject();
  void passOn();

  std::string prepareTarget();
  void store(const std::string &Target, const std::string &Call);
  void assign(const std::string &Target);

  CaseWriter &W;
  const Case &C;
  const CallerPlan &Plan;
  /// The name of the result's type.
  std::string T;
  Code Out;
  /// What the call and the store must leave as it is.
  Facts Neighbours;
};
} // namespace

/// The bytes on either side of a member.
constexpr unsigned Before = 41, After = 42;

static bool neverReturns(const CalleePlan &Plan) {
  return Plan.Leaves != Exit::None && Plan.Leaves < Exit::Constructor &&
         !Plan.Caught;
}

/// Declares what the argument needs, and returns its expression.
std::string CallerWriter::argument(size_t Index) {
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

std::string CallerWriter::function() {
  std::string Name = W.global("f"), Pointer = W.global("pointer");
  switch (C.Via) {
  case Call::Indirect:
    W.Out.Caller.line("__typeof__(" + Name + ") *volatile " + Pointer + " = " +
                      Name + ";");
    return Pointer;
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

std::string CallerWriter::call(const Twine &Destination) {
  SmallVector<std::string> List;
  if (W.takesDestination())
    List.push_back(("&" + Destination).str());
  for (size_t I = 0; I < C.Arguments.size(); ++I)
    List.push_back(argument(I));
  return function() + "(" + join(List, ", ") + ")";
}

void CallerWriter::expectResult(const Twine &Object, bool WithVirtualBases) {
  W.Report.expect(
      Out, Concern::Value,
      factsOf(W.Table, W.Result, Object, "result", WithVirtualBases));
}

void CallerWriter::expectNeighbours() {
  W.Report.expect(Out, Concern::Neighbour, std::exchange(Neighbours, {}));
}

/// The type of a variable `h`.
void CallerWriter::defineHolder(StringRef Attributes) {
  Out.line("struct " + Attributes + "Holder { char before; " + declare(T, "m") +
           "; char after; };");
  Neighbours.push_back(integerFact("byte before", "h.before", Before));
  Neighbours.push_back(integerFact("byte after", "h.after", After));
}

std::string CallerWriter::holding(const Twine &Member) {
  return ("{" + Twine(Before) + ", " + Member + ", " + Twine(After) + "}")
      .str();
}

void CallerWriter::passOn() {
  std::string Other = W.factory(W.Out.Caller, "other", W.Old);
  Facts Both = factsOf(W.Table, W.Result, "r", "result");
  append_range(Both, factsOf(W.Table, W.Old, "other", "other result"));
  W.Out.Caller.open(W.attributes(/*NoInline=*/true) + "void " +
                    W.global("use(") + declare(T, "r") + ", " +
                    declare(T, "other") + ")");
  W.Report.expect(W.Out.Caller, Concern::Value, Both);
  W.Out.Caller.close();
  Out.line(W.global("use(") + call() + ", " + Other + ");");
}

void CallerWriter::initialiseInPlace() {
  std::string Call = call();
  Out.line("using Object = " + T + ";");
  Out.line("alignas(Object) unsigned char bytes[sizeof(Object) + 1];");
  Out.line("bytes[sizeof(Object)] = " + Twine(After) + ";");
  Out.line(W.Table.use(Fixture::Place) + " place = {bytes};");
  Out.line("Object &r = *new (&place) Object(" + Call + ");");
  expectResult("r");
  if (!traitsOf(C.Result, C.Lang).TriviallyDestructible)
    Out.line("r.~Object();");
  Neighbours.push_back(
      integerFact("byte after", "bytes[sizeof(Object)]", After));
}

/// In a batch, a failure before main would be nobody's. There the initialiser
/// is compiled but skips the call, and the case makes it again.
void CallerWriter::initialiseGlobal() {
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
void CallerWriter::initialiseSubobject() {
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

void CallerWriter::initialise() {
  if (C.Result.isVoid())
    return Out.line(call() + ";");
  switch (Plan.Into) {
  case Destination::Nothing:
    return Out.line(call() + ";");
  case Destination::Reference:
    Out.line(declare(T, "&&r = ") + call() + ";");
    break;
  case Destination::Copy:
    Out.line(declare(T, "first = ") + call() + ";");
    Out.line(declare(T, "r = ") + W.moved(C.Result, "first") + ";");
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

/// Declares the destination of an assignment, and returns its expression.
std::string CallerWriter::prepareTarget() {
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
    Out.line(declare(T, "v[2] = {") + Old + ", " +
             initialiser(W.Table, W.Decoy) + "};");
    Neighbours = factsOf(W.Table, W.Decoy, "v[1]", "element after");
    return "v[!" + W.one() + "]";
  case Destination::AssignedGlobal:
    Out.line(W.global("global = ") + prvalue(W.Table, W.Old) + ";");
    return W.global("global");
  case Destination::Pointee:
    Out.line(W.variable("x", W.Old));
    Out.line(declare(T, "*volatile at = &x;"));
    return "(*at)";
  case Destination::AssignedBase:
    Out.line("struct Whole : " + T + " { char after; } w = {" + Old + ", " +
             Twine(After) + "};");
    Out.line(T + " &x = w;");
    Neighbours.push_back(integerFact("byte after", "w.after", After));
    return "x";
  case Destination::Volatile:
    Out.line(declare(qualify(T, "volatile"), "x = ") + Old + ";");
    return "x";
  default:
    Out.line(W.variable("x", W.Old));
    return "x";
  }
}

void CallerWriter::store(const std::string &Target, const std::string &Call) {
  if (Plan.Into == Destination::Literal)
    return Out.line((W.Table.isCXX() ? "h = Holder" : "h = (struct Holder)") +
                    holding(Call) + ";");
  if (!is_contained(
          {Destination::Late, Destination::Skipped, Destination::Repeated},
          Plan.Into))
    return Out.line(Target + " = " + Call + ";");

  Out.line(declare(T, "r = ") + Call + ";");
  std::string Store = "x = " + W.moved(C.Result, "r") + ";";
  if (Plan.Into == Destination::Skipped)
    return Out.line("if (!" + W.one() + ") " + Store);
  if (Plan.Into == Destination::Late) {
    W.Report.expect(Out, Concern::Neighbour,
                    factsOf(W.Table, W.Old, "x", "destination"));
    return Out.line(Store);
  }
  Out.open("for (int i = 0;; ++i)");
  Out.line("x = r;");
  Out.line("if (i == " + W.one() + ") break;");
  Out.line("x = " + prvalue(W.Table, W.Old) + ";");
  Out.close();
}

void CallerWriter::assign(const std::string &Target) {
  std::string Save = W.global("saved = &") + Target + ";";
  if (Plan.Seen == Alias::Saved)
    Out.line(Save);
  std::string Call = call(Target);
  bool Abandoned = neverReturns(C.Callee);
  bool Jumps = C.Callee.Leaves == Exit::LongJump;
  if (Abandoned)
    Out.open(Jumps ? "if (!setjmp(" + W.Report.use(Helper::Landing) + "))"
                   : "try");
  store(Target, Call);
  if (Abandoned)
    Out.close(Jumps ? "" : " catch (int) {}");

  // Otherwise an optimiser answers from what it knows, and never looks.
  if (Plan.Reread)
    Out.line(declare(qualify(T, "volatile"), "*seen = &x;"));
  std::string Object = Plan.Reread ? "(*seen)" : Target;
  if (Abandoned || Plan.Into == Destination::Skipped)
    append_range(Neighbours, factsOf(W.Table, W.Old, Object, "destination"));
  else
    expectResult(Object);
  if (!Plan.Looped)
    return;
  expectNeighbours();
  Out.line(Target + " = " + prvalue(W.Table, W.Old) + ";");
  if (Plan.Seen == Alias::Later)
    Out.line(Save);
}

void CallerWriter::write() {
  bool Assigns = isAssignment(Plan.Into);
  // Whether a fuse burns down depends on elision, so either end is right.
  bool Fused = C.Callee.Leaves >= Exit::Constructor;
  bool Catches = Fused || (neverReturns(C.Callee) && !Assigns);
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

void writeCaller(CaseWriter &W) { CallerWriter(W).write(); }

} // namespace abismith::emit
