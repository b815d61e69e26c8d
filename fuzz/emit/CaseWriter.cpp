#include "fuzz/emit/CaseWriter.h"

#include "fuzz/case/Traits.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;
using model::Type;

CaseWriter::CaseWriter(const Case &C, Types &Table, Halves &Out,
                       std::string Prefix)
    : C(C), Table(Table), Report(Table.checks()), Out(Out),
      Prefix(std::move(Prefix)) {
  Table.startCase(C, this->Prefix);
  unsigned Serial = 1;
  for (const model::Argument &A : C.Arguments) {
    Arguments.push_back({&A.Ty, Serial});
    Serial += valueCount(A.Ty);
  }
  // An odd distance makes even a bool differ from the result.
  unsigned Distance = valueCount(C.Result) | 1;
  if (C.Callee.Makes == Body::Parameter)
    Serial = 1;
  Result = {&C.Result, Serial};
  Decoy = {&C.Result, Serial + Distance};
  Old = {&C.Result,
         C.Caller.Into == Destination::FedBack ? 1 : Serial + 3 * Distance};
}

std::string CaseWriter::argumentName(size_t Index) {
  return "a" + utostr(Index);
}

std::string CaseWriter::argumentPath(size_t Index) {
  return "arg " + utostr(Index);
}

bool CaseWriter::takesDestination() const {
  return C.Caller.Seen == Alias::Argument ||
         C.Caller.Into == Destination::Itself;
}

std::string CaseWriter::parameters(bool Variadic, ArrayRef<unsigned> Order) {
  SmallVector<std::string> List;
  if (takesDestination())
    List.push_back(declare(Table.name(C.Result), "*destination"));
  for (auto [Index, A] : enumerate(C.Arguments)) {
    if (A.Extra && Variadic) {
      List.push_back("...");
      break;
    }
    List.push_back(declare(Table.name(A.Ty),
                           argumentName(Order.empty() ? Index : Order[Index])));
  }
  return List.empty() && !Table.isCXX() ? "void" : join(List, ", ");
}

std::string CaseWriter::attributes(bool NoInline) const {
  return std::string(NoInline ? "__attribute__((noinline)) " : "") +
         (C.TargetAVX ? "__attribute__((target(\"avx\"))) " : "");
}

std::string CaseWriter::returning(const Twine &Name, const Twine &Parameters) {
  return declare(Table.name(C.Result), Name + "(" + Parameters + ")");
}

std::string CaseWriter::factory(Code &Half, const Twine &Name, Value V) {
  Half.line(attributes(/*NoInline=*/true) +
            declare(Table.name(*V.Ty), global(Name)) + "(void) { return " +
            prvalue(Table, V) + "; }");
  return global(Name) + "()";
}

std::string CaseWriter::variable(const Twine &Name, Value V) {
  std::string Declaration = declare(Table.name(*V.Ty), Name);
  return Declaration + " = " + initialiser(Table, V) + ";";
}

std::string CaseWriter::moved(const Type &T, const Twine &Object) {
  if (traitsOf(T, C.Lang).Plain)
    return Object.str();
  return ("static_cast<" + Table.name(T) + " &&>(" + Object + ")").str();
}

std::string CaseWriter::prototype() {
  Table.name(C.Result);
  return returning(global("f"), parameters(/*Variadic=*/true));
}

void CaseWriter::writePrototype() {
  static constexpr const char *Promises[] = {"", "__attribute__((pure)) ",
                                             "__attribute__((const)) "};
  Out.Both.line((Table.isCXX() ? "extern \"C\" " : "") + attributes() +
                Promises[unsigned(C.Promise)] + prototype() + ";");
}

void CaseWriter::writeDeclarations() {
  std::string Function = prototype(), Parameters = parameters(true);
  std::string Name = global("f"), Host = global("Host");
  std::string Field = "int tag = " + utostr(Tag) + "; ";
  switch (C.Via) {
  case Call::Direct:
  case Call::Indirect:
  case Call::Weak:
  case Call::Shimmed:
    writePrototype();
    break;
  case Call::Lambda:
    Out.Both.line("extern \"C\" " + returning("(*" + Name + ")", Parameters) +
                  ";");
    break;
  case Call::Constructor:
    Out.Both.line("struct " + Name + " { " + Name + "(" + Parameters + "); };");
    break;
  case Call::Thunk:
    Out.Both.line("struct " + Host + " { virtual " + Function + " = 0; };");
    Out.Callee.line("struct " + global("First") +
                    " { virtual void other() {} };");
    Out.Callee.line("struct " + global("Derived") + " : " + global("First") +
                    ", " + Host + " { " + Field + Function + "; };");
    break;
  case Call::Method:
  case Call::Virtual:
  case Call::MethodPointer:
    Out.Both.line("struct " + Host + " { " + Field +
                  (C.Via == Call::Virtual ? "virtual " : "") + Function +
                  "; };");
    break;
  }
  if (hasObject(C.Via)) {
    std::string Pointer = Host + " *" + global("host");
    Out.Both.line("extern " + Pointer + ";");
    Out.Callee.line(global(C.Via == Call::Thunk ? "Derived " : "Host ") +
                    global("object") + "; " + Pointer + " = &" +
                    global("object") + ";");
  }

  auto Share = [&](const Twine &Declarator) {
    std::string Declaration = declare(Table.name(C.Result), Declarator) + ";";
    Out.Both.line("extern " + Declaration);
    Out.Callee.line(Declaration);
  };
  if (C.Caller.Into == Destination::AssignedGlobal)
    Share(global("global"));
  if (C.Caller.Seen >= Alias::Saved)
    Share("*" + global("saved"));
}

void CaseWriter::write() {
  writeDeclarations();
  writeCallee(*this);
  writeCaller(*this);
}

} // namespace abismith::emit
