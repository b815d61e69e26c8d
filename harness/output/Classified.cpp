#include "harness/output/Classified.h"

#include "oracle/support/Record.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/Locale.h"

using namespace llvm;

namespace abismith {

static ClassifiedValue describe(const Spelling &Source, const Passing &How,
                                std::string IR, const ValuePlacement &Where) {
  ClassifiedValue Value{Source, getKindName(How.Is).str(), std::move(IR),
                        Where.IsAddress};
  for (const Location &Place : Where.Locations)
    Value.Places.push_back({Place});
  return Value;
}

ClassifiedFunction classify(const DeclaredFunction &Function,
                            const Target &Classifier,
                            const DataLayout &Layout) {
  if (!Function.Skipped.empty())
    return {Function.Name, Function.Skipped};
  const Signature &Sig = Function.Sig;
  Expected<Classification> Classes = Classifier.classify(Sig, Layout);
  if (!Classes)
    return {Function.Name, toString(Classes.takeError())};
  // The kinds and types of a convention may be known without its registers.
  Placement Places = expectedToOptional(Classifier.place(Sig, *Classes, Layout))
                         .value_or(Placement());
  Places.Arguments.resize(Sig.Arguments.size());

  LoweredSignature Lowered = lowerSignature(Sig, *Classes, Layout);
  auto SpellParameters = [&](unsigned Begin, unsigned End) {
    SmallVector<std::string> Words;
    for (unsigned I = Begin; I != End; ++I)
      Words.push_back(spellValue(Lowered.Pieces[I].Type,
                                 Lowered.Attributes.getParamAttrs(I)));
    return join(Words, ", ");
  };

  ClassifiedFunction Result{.Name = Function.Name,
                            .IsVariadic = Sig.IsVariadic};
  Result.Result = describe(Function.Result, Classes->Result,
                           Classes->Result.isIndirect()
                               ? SpellParameters(0, 1)
                               : spellValue(Lowered.Type->getReturnType(),
                                            Lowered.Attributes.getRetAttrs()),
                           Places.Result);
  for (auto [I, How] : enumerate(Classes->Arguments))
    Result.Arguments.push_back(
        describe(Function.Arguments[I], How,
                 SpellParameters(Lowered.Starts[I], Lowered.Starts[I + 1]),
                 Places.Arguments[I]));
  return Result;
}

using Row = std::array<std::string, 5>;

static Row toRow(const ClassifiedValue &Value, const std::string &Label) {
  auto Spell = [](const Location &Place) {
    return Place.Register.empty() ? "stack+" + utostr(Place.StackOffset)
                                  : Place.Register;
  };
  return {Value.Source.Name.empty() ? Label : Value.Source.Name,
          Value.Source.Type, Value.Kind,
          (Value.IsAddress ? "address in " : "") +
              join(map_range(Value.Places, Spell), ", "),
          Value.IR};
}

static size_t getWidth(StringRef Text) {
  int Columns = sys::locale::columnWidth(Text);
  return Columns < 0 ? Text.size() : Columns;
}

static void printTable(ArrayRef<Row> Rows, raw_ostream &Out) {
  std::array<size_t, std::tuple_size_v<Row>> Widths{};
  for (const Row &Cells : Rows)
    for (auto [Width, Cell] : zip(Widths, Cells))
      Width = std::max(Width, getWidth(Cell));
  for (const Row &Cells : Rows) {
    std::string Line;
    for (auto [Width, Cell] : zip(Widths, Cells))
      Line += "  " + Cell + std::string(Width - getWidth(Cell), ' ');
    Out << StringRef(Line).rtrim() << "\n";
  }
}

std::string toText(const ClassifiedFile &File) {
  std::string Text;
  raw_string_ostream Out(Text);
  ListSeparator Gap("\n");
  for (const ClassifiedFunction &Function : File.Functions) {
    Out << Gap << Function.Name << "\n";
    if (!Function.Result) {
      Out << "  skipped: " << Function.Skipped << "\n";
      continue;
    }
    std::vector<Row> Rows = {toRow(*Function.Result, "result")};
    for (const ClassifiedValue &Argument : Function.Arguments)
      Rows.push_back(toRow(Argument, "#" + utostr(Rows.size())));
    if (Function.IsVariadic)
      Rows.push_back({"..."});
    printTable(Rows, Out);
  }
  return Text;
}

std::string toJSONText(const ClassifiedFile &File) {
  std::string Text;
  raw_string_ostream Stream(Text);
  json::OStream Out(Stream, /*IndentSize=*/2);
  Out.object([&] {
    Out.attributeArray("functions", [&] {
      for (const ClassifiedFunction &Function : File.Functions)
        Out.value(encode(Function));
    });
    Out.attribute("target", File.Target);
  });
  return Text + "\n";
}

} // namespace abismith
