#include "oracle/copies/Listener.h"

#include "lowering/copies/CopyElimination.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;

namespace abismith {

/// Both halves may define a name; the larger frame stands for it.
static void addFrame(FiguresByFunction &Into, StringRef Name, uint64_t Bytes) {
  CopyFigures::Figure &Stack = Into[Name.str()].StackBytes;
  Stack = std::max(Stack.value_or(0), Bytes);
}

namespace {

struct Handler : DiagnosticHandler {
  explicit Handler(CopyMeasurement &Into) : Into(Into) {}

  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Pass == RemarkPass;
  }

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (const auto *Frame = dyn_cast<DiagnosticInfoStackSize>(&Info))
      addFrame(Into.Functions, Frame->getFunction().getName(),
               Frame->getStackSize());
    if (const auto *Remark = dyn_cast<OptimizationRemarkMissed>(&Info))
      if (Remark->getPassName() == RemarkPass)
        addKept(*Remark);
    return true;
  }

  void addKept(const OptimizationRemarkMissed &Remark) {
    KeptCopy &Kept = Into.Kept.emplace_back();
    Kept.Function = Remark.getFunction().getName();
    if (Remark.isLocationAvailable()) {
      Kept.File = Remark.getLocation().getRelativePath();
      Kept.Line = Remark.getLocation().getLine();
    }
    for (const auto &Argument : Remark.getArgs()) {
      if (Argument.Key == "Reason")
        Kept.Reason = Argument.Val;
      if (Argument.Key == "Bytes")
        to_integer(Argument.Val, Kept.Bytes);
    }
  }

  CopyMeasurement &Into;
};

} // namespace

Listener::Listener(LLVMContext &Context, CopyMeasurement &Into)
    : Context(Context), Into(Into), Previous(Context.getDiagnosticHandler()) {
  Context.setDiagnosticHandler(std::make_unique<Handler>(Into));
}

void Listener::askForFrames(Module &M) {
  for (Function &F : M) {
    if (F.isDeclarationForLinker())
      continue;
    // A frame of no bytes is not reported.
    addFrame(Into.Functions, F.getName(), 0);
    F.addFnAttr("warn-stack-size", "0");
    // Locals below the stack pointer would not be counted.
    F.addFnAttr(Attribute::NoRedZone);
  }
}

void readStackUsage(StringRef Text, FiguresByFunction &Into) {
  // FILE:LINE[:COLUMN]:NAME <tab> BYTES <tab> QUALIFIERS
  for (StringRef Line : split(Text, '\n')) {
    auto [Place, Figure] = Line.rsplit('\t').first.rsplit('\t');
    StringRef Name = Place.rsplit(':').second;
    uint64_t Bytes = 0;
    if (!Name.empty() && Name.find_first_of(" ()") == StringRef::npos &&
        to_integer(Figure, Bytes))
      addFrame(Into, Name, Bytes);
  }
}

} // namespace abismith
