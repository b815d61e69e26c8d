#include "fuzz/emit/Emit.h"

#include "fuzz/case/Normalise.h"
#include "fuzz/emit/PlainChecks.h"
#include "fuzz/emit/RuntimeChecks.h"
#include "fuzz/emit/Tables.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith {
using namespace emit;

static bool usesStdString(const Case &C) {
  return C.Lang != Dialect::C && anySlot(C, [](const model::Type &Slot) {
           return anyType(Slot, [](const model::Type &T) {
             return T.Is == model::Kind::StdString;
           });
         });
}

static Code startText(ArrayRef<Case> Cases) {
  Code Text;
  if (any_of(Cases, usesStdString))
    Text.line("#include <string>");
  return Text;
}

/// The GNU dialects round a float constant to its type on the x87 as well.
static Program programOf(StringRef Name, ArrayRef<Case> Cases, Code &Text) {
  Program P{Name.str(), Text.take()};
  if (Cases.empty() || Cases[0].Lang == Dialect::C)
    return P;
  P.Lang = Language::CXX;
  P.Flags = {Cases[0].Lang == Dialect::CXX17 ? "-std=gnu++17" : "-std=gnu++20"};
  return P;
}

static std::string prefixOf(size_t Position) {
  return "c" + utostr(Position) + "_";
}

static void markCase(Code &Text, size_t Position) {
  Text.line("#line 1 \"case" + Twine(Position) + "\"");
}

Program emitBatch(ArrayRef<Case> Cases) {
  bool IsCXX = !Cases.empty() && Cases[0].Lang != Dialect::C;
  Halves Out{startText(Cases)};
  Code &Text = Out.Both;
  Text.line(IsCXX ? "extern \"C\" {" : "");
  Text.line(RuntimeChecks::declarations());
  Text.line(Tables::declaration());
  Text.line("extern void (*const abi_cases[])(void);");
  Text.line("extern const unsigned abi_case_count;");
  Text.line(IsCXX ? "}" : "");

  RuntimeChecks Report;
  Types Table(Text, Report);
  Tables Layouts;
  std::string Runs;
  for (auto [Position, C] : enumerate(Cases)) {
    markCase(Text, Position);
    CaseWriter W(C, Table, Out, prefixOf(Position));
    C.Tabled ? Layouts.write(W) : W.write();
    Text.line("#ifdef CALLEE\n" + std::exchange(Out.Callee, {}).text() +
              "#else\n" + std::exchange(Out.Caller, {}).text() + "#endif");
    Runs += W.global("run, ");
  }

  Text.line("#line 1 \"batch\"");
  Layouts.define(Text);
  Text.line("#ifndef CALLEE");
  Text.line("void (*const abi_cases[])(void) = {" + Runs + "0};");
  Text.line("const unsigned abi_case_count = " + Twine(Cases.size()) + ";");
  Text.line("#endif");
  return programOf("batch", Cases, Text);
}

Program emitDeclarations(ArrayRef<Case> Cases) {
  RuntimeChecks Unused;
  Halves Out{startText(Cases)};
  Types Table(Out.Both, Unused);
  Table.OnlyDeclares = true;
  for (auto [Position, C] : enumerate(Cases)) {
    markCase(Out.Both, Position);
    CaseWriter(C, Table, Out, prefixOf(Position)).writePrototype();
  }
  return programOf("declarations", Cases, Out.Both);
}

Program emitReproducer(const Case &Original) {
  Case C = model::untabled(Original);
  PlainChecks Report;
  Halves Out;
  Types Table(Out.Both, Report);
  CaseWriter(C, Table, Out, "").write();

  Code Text = startText(C);
  Report.writeDeclarations(Text);
  // For a compiler that it does not know, glibc defines attributes away.
  if (C.Lang == Dialect::C && StringRef(Text.text()).contains("#include") &&
      StringRef(Out.Both.text()).contains("__attribute__"))
    Text.line("#undef __attribute__");
  Text.append(Out.Both);
  Text.line("#ifdef CALLEE");
  Report.writeCalleeSupport(Text);
  Text.append(Out.Callee);
  Text.line("#else");
  Report.writeCallerSupport(Text);
  Text.append(Out.Caller);
  Text.line("int main(void) { run(); return " + Report.verdict() + "; }");
  Text.line("#endif");
  return programOf("repro", C, Text);
}

std::string describe(const Case &C) {
  PlainChecks Report;
  Halves Out;
  Types Table(Out.Both, Report);
  return CaseWriter(C, Table, Out, "").prototype();
}

} // namespace abismith
