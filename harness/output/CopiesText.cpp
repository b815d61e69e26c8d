#include "harness/output/CopiesText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace abismith {
namespace {

struct Column {
  StringLiteral Heading;
  CopyFigures::Figure CopyFigures::*Figure;
  bool OnlyCXX;
};

constexpr Column Columns[] = {
    {"copies", &CopyFigures::Copies, false},
    {"bytes", &CopyFigures::Bytes, false},
    {"copy()", &CopyFigures::CopyConstructions, true},
    {"move()", &CopyFigures::MoveConstructions, true},
    {"stack", &CopyFigures::StackBytes, false},
};

/// The sides of one level, next to each other. Names come last, since those of
/// C++ are long.
class Table {
public:
  Table(ArrayRef<CopyMeasurement> Sides, Language Lang) : Sides(Sides) {
    copy_if(Columns, std::back_inserter(Shown),
            [&](const Column &C) { return !C.OnlyCXX || Lang != Language::C; });
  }

  void print(raw_ostream &Out) const;

private:
  using Cells =
      function_ref<std::string(const CopyMeasurement &, const Column &)>;

  static std::string cell(const CopyFigures &Row, const Column &C) {
    return Row.*C.Figure ? utostr(*(Row.*C.Figure)) : "-";
  }
  /// No figure is wider than its total.
  static size_t width(const CopyMeasurement &Side, const Column &C) {
    return 1 + std::max(C.Heading.size(), cell(Side.Total, C).size());
  }
  size_t width(const CopyMeasurement &Side) const;
  bool isInteresting(const std::string &Function) const;
  void printRow(raw_ostream &Out, StringRef Name, Cells Cell) const;

  ArrayRef<CopyMeasurement> Sides;
  SmallVector<Column> Shown;
};

} // namespace

size_t Table::width(const CopyMeasurement &Side) const {
  size_t Width = 0;
  for (const Column &C : Shown)
    Width += width(Side, C);
  return std::max(Width, 1 + Side.Side.size());
}

bool Table::isInteresting(const std::string &Function) const {
  // Where the program did not run, the frames are all there is to show.
  return !Sides.front().Total.Copies ||
         any_of(Sides, [&](const CopyMeasurement &Side) {
           const CopyFigures &Row = Side.Functions.at(Function);
           return Row.Copies > 0U || Row.CopyConstructions > 0U ||
                  Row.MoveConstructions > 0U;
         });
}

void Table::printRow(raw_ostream &Out, StringRef Name, Cells Cell) const {
  for (const CopyMeasurement &Side : Sides) {
    std::string Group;
    for (const Column &C : Shown)
      raw_string_ostream(Group) << right_justify(Cell(Side, C), width(Side, C));
    Out << right_justify(Group, width(Side)) << " |";
  }
  Out << " " << Name << "\n";
}

void Table::print(raw_ostream &Out) const {
  for (const CopyMeasurement &Side : Sides)
    Out << left_justify(" " + Side.Side, width(Side)) << " |";
  Out << "\n";
  printRow(Out, "function",
           [](const auto &, const Column &C) { return C.Heading.str(); });
  size_t Hidden = 0;
  for (const auto &[Name, _] : Sides.front().Functions) {
    if (!isInteresting(Name)) {
      ++Hidden;
      continue;
    }
    printRow(Out, demangle(Name), [&](const auto &Side, const Column &C) {
      return cell(Side.Functions.at(Name), C);
    });
  }
  printRow(
      Out,
      Hidden ? formatv("total, with {0} more that copy nothing", Hidden).str()
             : "total",
      [](const auto &Side, const Column &C) { return cell(Side.Total, C); });
  for (const CopyMeasurement &Side : Sides)
    if (!Side.Note.empty())
      Out << Side.Side << ": " << Side.Note << "\n";
}

static void printKept(raw_ostream &Out, const CopyMeasurement &Side) {
  if (Side.Kept.empty())
    return;
  Out << formatv("\nCopies that {0} keeps at -O{1}, before the optimiser:\n",
                 Side.Side, Side.Level);
  for (const KeptCopy &Kept : Side.Kept) {
    Out << "  ";
    if (Kept.Line)
      Out << Kept.File << ":" << Kept.Line << ": ";
    if (Kept.Bytes)
      Out << Kept.Bytes << " bytes ";
    Out << "in " << demangle(Kept.Function) << ": " << Kept.Reason << "\n";
  }
}

void printCopies(raw_ostream &Out, const Program &Measured,
                 ArrayRef<CopyMeasurement> Measurements) {
  while (!Measurements.empty()) {
    unsigned Level = Measurements.front().Level;
    ArrayRef<CopyMeasurement> Sides = Measurements.take_while(
        [&](const CopyMeasurement &M) { return M.Level == Level; });
    Measurements = Measurements.drop_front(Sides.size());
    Out << Measured.Name << " at -O" << Level << "\n";
    Table(Sides, Measured.Lang).print(Out);
    for (const CopyMeasurement &Side : Sides)
      printKept(Out, Side);
    Out << "\n";
  }
}

void printCopiesMethod(raw_ostream &Out) {
  Out << "copies, bytes   memcpy, memmove and byval arguments executed in the "
         "optimised IR\n"
         "copy(), move()  calls of C++ copy and move constructors executed\n"
         "stack           bytes in the function's frame, as its compiler "
         "reports them\n"
         "-               the figure cannot be had\n";
}

} // namespace abismith
