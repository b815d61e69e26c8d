#include "fuzz/emit/Tables.h"

#include "fuzz/case/Layout.h"
#include "fuzz/case/Normalise.h"
#include "oracle/runtime/Runtime.h"

using namespace llvm;

namespace abismith::emit {
using namespace model;
using model::Type;

static_assert(MaxArguments == ABI_MAX_ARGUMENTS);
static_assert(2 * MaxNesting <= 8 && MaxWeight < 127, "a path fits two words");

StringRef Tables::declaration() {
  return R"(#ifdef CALLEE
#define abi_table abi_callee_table
#else
#define abi_table abi_caller_table
#endif
extern const unsigned abi_table[];)";
}

void Tables::add(const Twine &Word) {
  Words += (Word + ",").str();
  ++WordCount;
}

static uint64_t encodePath(StringRef Path) {
  uint64_t Steps = 0;
  for (unsigned Shift = 0; !Path.empty(); Shift += 8) {
    bool IsSubscript = Path.consume_front("[");
    Path.consume_front(".f");
    uint64_t Index = 0;
    Path.consumeInteger(10, Index);
    Path.consume_front("]");
    Steps |= (Index + (IsSubscript ? 128 : 1)) << Shift;
  }
  return Steps;
}

static unsigned sizeAndClass(Scalar S, Arch Target) {
  if (S == Scalar::LongDouble && hasX87(Target))
    return ABI_X87 << 8 | 10;
  unsigned Class = isFloating(S)       ? ABI_FLOAT
                   : S == Scalar::Bool ? ABI_BOOL
                                       : ABI_INTEGER;
  return Class << 8 | sizeOf(S, Target);
}

unsigned Tables::layoutOf(Types &Table, const Type &T) {
  std::string Name = Table.name(T);
  auto [Entry, IsNew] = Layouts.try_emplace(Name, WordCount);
  if (!IsNew)
    return Entry->second;
  std::vector<Leaf> Leaves = Table.leaves(T);
  add(Twine(Leaves.size()));
  for (const Leaf &L : Leaves) {
    uint64_t Path = encodePath(L.Path);
    add(T.isRecord()
            ? "__builtin_offsetof(" + Name + ", " + L.Access.substr(1) + ")"
            : "0");
    add(Twine(sizeAndClass(L.Ty.Element, Table.current().Target)));
    add(Twine(Lo_32(Path)));
    add(Twine(Hi_32(Path)));
  }
  Words += '\n';
  return Entry->second;
}

void Tables::write(CaseWriter &W) {
  SmallVector<unsigned> Starts;
  eachSlot(W.C, [&](const Type &T) { Starts.push_back(layoutOf(W.Table, T)); });
  unsigned Signature = WordCount;
  add(Twine(W.C.Arguments.size()));
  for (unsigned Start : Starts)
    add(Twine(Signature - Start));
  Words += '\n';

  std::string Row = "&abi_table[" + utostr(Signature) + "]";
  std::string Addresses, Call = W.global("f(");
  for (auto [Index, A] : enumerate(W.C.Arguments)) {
    Addresses += ", &" + W.argumentName(Index);
    Call += (Index ? ", *(" : "*(") + W.Table.name(A.Ty) + " *)abi_args[" +
            utostr(Index) + "]";
  }
  W.writePrototype();
  std::string Callee = W.prototype() + " { ";
  std::string Run = "void " + W.global("run(void) { abi_fill(") + Row + "); ";
  if (W.C.Result.isVoid()) {
    W.Out.Callee.line(Callee + "abi_callee(" + Row + ", 0" + Addresses +
                      "); }");
    W.Out.Caller.line(Run + Call + "); }");
    return;
  }
  std::string Result = declare(W.Table.name(W.C.Result), "r");
  W.Out.Callee.line(Callee + Result + "; abi_callee(" + Row + ", &r" +
                    Addresses + "); return r; }");
  W.Out.Caller.line(Run + Result + " = " + Call + "); abi_result(" + Row +
                    ", &r); }");
}

void Tables::define(Code &Out) const {
  if (WordCount)
    Out.line("const unsigned abi_table[] = {\n" + Words + "};");
}

} // namespace abismith::emit
