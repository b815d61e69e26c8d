// The definition of a struct, union or class. Every user-written constructor
// and assignment works leaf by leaf, so it needs nothing of a member's own.
#include "fuzz/case/Traits.h"
#include "fuzz/emit/Values.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;
using model::Type;

static std::string attributes(bool Packed, unsigned Align,
                              bool TrivialABI = false) {
  SmallVector<std::string> List;
  if (Packed)
    List.push_back("packed");
  if (Align)
    List.push_back("aligned(" + utostr(Align) + ")");
  if (TrivialABI)
    List.push_back("trivial_abi");
  return List.empty() ? "" : " __attribute__((" + join(List, ", ") + "))";
}

namespace {
class RecordWriter {
public:
  RecordWriter(Types &Table, const Type &T, const std::string &Name)
      : Table(Table), C(Table.current()), T(T), Alias(Name),
        IsTemplate(isConstrained(T)), Name(IsTemplate ? Name + "_" : Name) {}
  Code write();

private:
  std::string field(const Member &M);
  std::string head();
  std::string body(decltype(Event::What) What);
  std::string construct(ArrayRef<std::string> Values,
                        decltype(Event::What) What);
  std::string assign();
  void function(const std::string &Declaration,
                function_ref<std::string()> Definition);
  void special(Form F, const std::string &Declaration,
               function_ref<std::string()> Definition);
  void specialMembers();

  Types &Table;
  const Case &C;
  const Type &T;
  std::string Alias;
  bool IsTemplate;
  std::string Name;
  std::vector<Leaf> Leaves;
  std::vector<std::string> Functions;
};
} // namespace

std::string RecordWriter::field(const Member &M) {
  std::string Spelt = Table.name(M.Ty);
  if (M.Atomic)
    Spelt = "_Atomic(" + Spelt + ")";
  if (M.Volatile)
    Spelt = qualify(Spelt, "volatile");
  if (M.Const)
    Spelt = M.Ty == scalarType(Scalar::Pointer) ? Spelt + " const"
                                                : "const " + Spelt;
  std::string Text = M.NoUniqueAddress ? "[[no_unique_address]] " : "";
  Text += M.Mutable ? "mutable " : "";
  Text +=
      M.As == Role::UnnamedBitField ? Spelt : declare(Spelt, fieldName(T, M));
  if (M.isBitField())
    Text += " : " + utostr(M.Count);
  else if (M.As != Role::Field)
    Text += M.As == Role::Array ? "[" + utostr(M.Count) + "]" : "[]";
  return Text + attributes(M.Packed, M.Align) +
         (M.Initialised ? " = {};" : ";");
}

std::string RecordWriter::head() {
  std::string Text = T.Is == Kind::Union ? "union" : "struct";
  Text += attributes(T.Packed, T.Align, T.Class.TrivialABI);
  if (!Table.isCXX())
    return "typedef " + Text;
  Text = (IsTemplate ? "template <int N> " : "") + Text + " " + Name;
  for (auto [Index, M] : enumerate(T.Members))
    if (M.isBase())
      Text += (Index ? ", " : " : ") +
              std::string(M.As == Role::VirtualBase ? "virtual " : "") +
              Table.name(M.Ty);
  return Text;
}

/// An object whose constructor throws never lives; one whose destructor throws
/// is dead all the same.
std::string RecordWriter::body(decltype(Event::What) What) {
  bool Tracked = isTracked(T, C.Lang), Destroys = What == Event::Destroy;
  std::string Text = Table.checks().report({What, Tracked, T.Class.TrivialABI});
  if (Tracked &&
      C.Callee.Leaves == (Destroys ? Exit::Destructor : Exit::Constructor)) {
    std::string Throw =
        " if (--" + Table.checks().use(Helper::Fuse) + " == 0) throw 1;";
    return Destroys ? " noexcept(false) {" + Text + Throw + " }"
                    : " {" + Throw + Text + " }";
  }
  return Text.empty() ? " {}" : " {" + Text + " }";
}

std::string RecordWriter::construct(ArrayRef<std::string> Values,
                                    decltype(Event::What) What) {
  std::string Text;
  for (const Member &M : T.Members) {
    if (!isLive(T, M) || !M.copies() || !valueCount(M.Ty))
      continue;
    std::string Value = Table.initialiser(M, Values);
    Text += Text.empty() ? " : " : ", ";
    Text += M.isBase() ? Table.name(M.Ty) : fieldName(T, M);
    Text += Value.starts_with('{') ? Value : "(" + Value + ")";
  }
  return Text + body(What);
}

static std::string readFromOther(const Leaf &L) {
  return L.in("o") + (L.Ty.isString() ? ".c_str()" : "");
}

std::string RecordWriter::assign() {
  std::string Text = " {";
  for (const Leaf &L : Leaves)
    Text += " " + L.Prefix.str() + L.Access.substr(1) + " = " +
            readFromOther(L) + ";";
  return Text + " return *this; }";
}

void RecordWriter::function(const std::string &Declaration,
                            function_ref<std::string()> Definition) {
  Functions.push_back(Declaration + (Table.OnlyDeclares ? ";" : Definition()));
}

void RecordWriter::special(Form F, const std::string &Declaration,
                           function_ref<std::string()> Definition) {
  if (F == Form::Constrained)
    Functions.push_back(Declaration + " requires(N > 0);");
  if (isUserWritten(F))
    function(Declaration, Definition);
  else if (F != Form::Implicit)
    Functions.push_back(Declaration +
                        (isDefaulted(F) ? " = default;" : " = delete;"));
}

void RecordWriter::specialMembers() {
  const ClassParts &P = T.Class;
  Leaves = Table.leaves(T);
  std::vector<std::string> Parameters, Taken, Copied, Defaults;
  for (auto [Index, L] : enumerate(Leaves)) {
    Taken.push_back("v" + utostr(Index));
    Parameters.push_back(declare(
        L.Ty.isString() ? "const char *" : Table.name(L.Ty), Taken.back()));
    Copied.push_back(readFromOther(L));
    Defaults.push_back(literal(Table, L, 0));
  }
  auto Copy = [&] { return construct(Copied, Event::Copy); };
  auto Assign = [&] { return assign(); };

  if (!Leaves.empty() && !isAggregate(T, C.Lang))
    function(Name + "(" + join(Parameters, ", ") + ")",
             [&] { return construct(Taken, Event::Create); });
  special(P.DefaultConstructor, Name + "()",
          [&] { return construct(Defaults, Event::Create); });
  bool NonConst = P.CopyConstructor >= Form::UserNonConst;
  special(P.CopyConstructor,
          Name + (NonConst ? "(" : "(const ") + Name + " &o)", Copy);
  special(P.MoveConstructor, Name + "(" + Name + " &&o)",
          [&] { return construct(Copied, Event::Move); });
  // Only a class has member pointers, so this leaves scalars to the others.
  if (P.Generic != Template::None)
    function("template <class U, int U::* = nullptr> " + Name +
                 (P.Generic == Template::Lvalue ? "(U &o)" : "(U &&o)"),
             Copy);
  special(P.CopyAssignment, Name + " &operator=(const " + Name + " &o)",
          Assign);
  special(P.MoveAssignment, Name + " &operator=(" + Name + " &&o)", Assign);
  special(P.Destructor, "~" + Name + "()",
          [&] { return body(Event::Destroy); });
  if (P.Polymorphic)
    Functions.push_back("virtual void dispatch() {}");
  if (!Table.OnlyDeclares && C.Caller.Into == Destination::Delegate &&
      T == C.Result)
    Functions.push_back("explicit " + Name + "(" +
                        Table.use(Fixture::Delegate) + ");");
}

Code RecordWriter::write() {
  SmallVector<std::string> Fields;
  for (const Member &M : T.Members)
    if (!M.isBase())
      Fields.push_back(field(M));
  if (T.Class.SelfPointer)
    Fields.push_back("void *self = &self;");
  if (T.Class != ClassParts() || !isAggregate(T, C.Lang))
    specialMembers();

  Code Out;
  std::string Data = join(Fields, " ");
  std::string Tail = Table.isCXX() ? ";" : " " + Name + ";";
  if (T.Pack)
    Out.line("#pragma pack(" + Twine(T.Pack) + ")");
  if (Functions.empty()) {
    Out.line(head() + (Data.empty() ? " {}" : " { " + Data + " }") + Tail);
  } else {
    Out.open(head());
    if (!Data.empty())
      Out.line(Data);
    for (const std::string &Function : Functions)
      Out.line(Function);
    Out.close(Tail);
  }
  if (T.Pack)
    Out.line("#pragma pack()");
  if (IsTemplate)
    Out.line("using " + Alias + " = " + Name + "<0>;");
  return Out;
}

Code defineRecord(Types &Table, const Type &T, const std::string &Name) {
  return RecordWriter(Table, T, Name).write();
}

} // namespace abismith::emit
