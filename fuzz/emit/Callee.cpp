// The callee's half of a case.
#include "fuzz/case/Traits.h"
#include "fuzz/emit/CaseWriter.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;

namespace {
class CalleeWriter {
public:
  explicit CalleeWriter(CaseWriter &W) : W(W), C(W.C), Plan(C.Callee) {}
  void write();

private:
  Facts argumentFacts(size_t Index) {
    return factsOf(W.Table, W.Arguments[Index], W.argumentName(Index),
                   W.argumentPath(Index));
  }
  void publish(Code &Out, const Twine &Object, const model::Type &T);
  void inspectArguments(Code &Out);
  void inspectDestination(Code &Out, StringRef Local);
  void inspect(Code &Out, StringRef Local);
  void work(Code &Out);
  void readExtras(Code &Out);
  std::string forwarded(Code &Out, ArrayRef<unsigned> Order);
  void relay(Code &Out);
  std::string head();

  CaseWriter &W;
  const Case &C;
  const CalleePlan &Plan;
};
} // namespace

void CalleeWriter::publish(Code &Out, const Twine &Object,
                           const model::Type &T) {
  Out.line(W.Report.use(Helper::Publish) + "(&" + Object +
           (W.Table.isCXX() ? ", alignof(" : ", _Alignof(") + W.Table.name(T) +
           "));");
}

void CalleeWriter::inspectArguments(Code &Out) {
  Facts All;
  for (size_t I = 0; I < C.Arguments.size(); ++I)
    append_range(All, argumentFacts(I));
  if (C.Promise == Purity::None)
    W.Report.expect(Out, Concern::Value, All);
  else if (!All.empty())
    Out.line("if (" + anyIsWrong(All) + ") return " +
             prvalue(W.Table, W.Decoy) + ";");

  for (auto [Index, V] : enumerate(W.Arguments)) {
    bool Scribble = Plan.Scribble && canScribbleOn(*V.Ty, C.Lang);
    if (Scribble)
      Out.line(W.argumentName(Index) + " = " +
               prvalue(W.Table, {V.Ty, V.Serial + 1}) + ";");
    if (Scribble || (Plan.Publish && V.Ty->isRecord()))
      publish(Out, W.argumentName(Index), *V.Ty);
  }
}

/// The destination of an assignment is another object than the result, and has
/// its old value until the call has returned.
void CalleeWriter::inspectDestination(Code &Out, StringRef Local) {
  if (C.Caller.Into == Destination::Itself)
    return Out.line("*destination = " + prvalue(W.Table, W.Old) + ";");
  std::string Object;
  if (C.Caller.Into == Destination::AssignedGlobal)
    Object = W.global("global");
  else if (C.Caller.Seen == Alias::Argument)
    Object = "(*destination)";
  else if (C.Caller.Seen != Alias::None)
    Object = "(*" + W.global("saved") + ")";
  else
    return;
  Facts All = factsOf(W.Table, W.Old, Object, "destination");
  // Objects of no size may share an address.
  if (!Local.empty() && Plan.Publish && !All.empty())
    All.push_back(integerFact("destination is the result",
                              "(&" + Object + " == &" + Local.str() + ")", 0));
  bool MayBeUnset = C.Caller.Seen == Alias::Later;
  if (MayBeUnset)
    Out.open("if (" + W.global("saved") + ")");
  W.Report.expect(Out, Concern::Neighbour, All);
  if (MayBeUnset)
    Out.close();
}

/// This comes after the result is written, when a slot that overlaps anything
/// has already done its harm.
void CalleeWriter::inspect(Code &Out, StringRef Local) {
  if (Plan.Publish && !Local.empty())
    publish(Out, Local, C.Result);
  inspectArguments(Out);
  inspectDestination(Out, Local);
  if (Plan.Leaves == Exit::Throw)
    Out.line("if (" + W.one() + ") throw 1;");
  if (Plan.Leaves == Exit::LongJump)
    Out.line(W.Report.use(Helper::Jump) + "();");
}

void CalleeWriter::work(Code &Out) {
  if (Plan.Caught)
    Out.open("try");
  // It outlives every other local, so that NRVO makes no difference.
  if (Plan.Leaves == Exit::Local)
    Out.line(W.Table.use(Fixture::Bomb) + " bomb;");
  writeBody(W, Out, [&](StringRef Local) { inspect(Out, Local); });
  if (!Plan.Caught)
    return;
  Out.close(" catch (int) {}");
  if (!C.Result.isVoid())
    Out.line("return " + prvalue(W.Table, W.Result) + ";");
}

void CalleeWriter::readExtras(Code &Out) {
  size_t Fixed = count_if(C.Arguments, [](auto &A) { return !A.Extra; });
  Out.line("__builtin_va_list list; __builtin_va_start(list, " +
           W.argumentName(Fixed - 1) + ");");
  for (size_t I = Fixed; I < C.Arguments.size(); ++I) {
    std::string Type = W.Table.name(C.Arguments[I].Ty);
    Out.line(declare(Type, W.argumentName(I)) + " = __builtin_va_arg(list, " +
             Type + ");");
  }
  Out.line("__builtin_va_end(list);");
}

/// The arguments of a relayed call. One that cannot move is checked here and
/// made anew.
std::string CalleeWriter::forwarded(Code &Out, ArrayRef<unsigned> Order) {
  SmallVector<std::string> List;
  if (W.takesDestination())
    List.push_back("destination");
  for (unsigned I : Order) {
    const model::Type &T = C.Arguments[I].Ty;
    if (traitsOf(T, C.Lang).Movable) {
      List.push_back(W.moved(T, W.argumentName(I)));
      continue;
    }
    W.Report.expect(Out, Concern::Value, argumentFacts(I));
    List.push_back(prvalue(W.Table, W.Arguments[I]));
  }
  return "(" + join(List, ", ") + ")";
}

void CalleeWriter::relay(Code &Out) {
  auto Order = to_vector(seq<unsigned>(C.Arguments.size()));
  if (Plan.Through == Relay::Recursive) {
    Out.line("static int depth;");
    std::string Call = W.global("f") + forwarded(Out, Order);
    Out.line("if (++depth % 3) " + (C.Result.isVoid()
                                        ? "{ " + Call + "; return; }"
                                        : "return " + Call + ";"));
    return work(Out);
  }

  // Two arguments of one type change places, so each overwrites the other.
  for (unsigned I = 1; I < Order.size(); ++I)
    if (C.Arguments[I].Ty == C.Arguments[I - 1].Ty) {
      std::swap(Order[I], Order[I - 1]);
      break;
    }
  Code Inner;
  Inner.open(W.attributes(/*NoInline=*/true) +
             W.returning(W.global("inner"), W.parameters(false, Order)));
  work(Inner);
  Inner.close();
  W.Out.Callee.append(Inner);

  std::string Call = W.global("inner") + forwarded(Out, Order) + ";";
  if (Plan.Through == Relay::Tail) {
    Out.line("__attribute__((musttail)) return " + Call);
  } else if (Plan.Through == Relay::Named) {
    Out.line(declare(W.Table.name(C.Result), "r = ") + Call);
    Out.line("return r;");
  } else {
    Out.line((C.Result.isVoid() ? "" : "return ") + Call);
  }
}

std::string CalleeWriter::head() {
  std::string Name = W.global("f"), Parameters = W.parameters(true);
  if (C.Via == Call::Constructor)
    return Name + "::" + Name + "(" + Parameters + ")";
  if (C.Via == Call::Lambda)
    return "decltype(" + Name + ") " + Name + " = [](" + Parameters + ") -> " +
           W.Table.name(C.Result);
  if (hasObject(C.Via))
    Name = W.global(C.Via == Call::Thunk ? "Derived::" : "Host::") + Name;
  return W.attributes() + W.returning(Name, Parameters);
}

void CalleeWriter::write() {
  Code Out;
  Out.open(head());
  if (C.isVariadic())
    readExtras(Out);
  if (hasObject(C.Via))
    W.Report.expect(Out, Concern::Value,
                    integerFact("this", "tag", CaseWriter::Tag));
  Plan.Through == Relay::None ? work(Out) : relay(Out);
  Out.close(C.Via == Call::Lambda ? ";" : "");
  W.Out.Callee.append(Out);
}

void writeCallee(CaseWriter &W) { CalleeWriter(W).write(); }

} // namespace abismith::emit
