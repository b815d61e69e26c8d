#include "oracle/copies/Listener.h"

#include "lowering/copies/CopyElimination.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Support/Regex.h"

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

void askCompilerForFrames(const Side &Maker, const Unit &U,
                          FiguresByFunction &Into) {
  // GCC's -fstack-usage gives declarations in place of symbols, so its call
  // graph is tried first. Each pattern finds a symbol and its bytes in a line.
  constexpr struct {
    const char *Flag, *File, *Pattern;
  } Reports[] = {{"-fcallgraph-info=su", "output.ci",
                  R"re([":]([^":]+)" label: .*\\n([0-9]+) bytes)re"},
                 {"-fstack-usage", "output.su", ":([^:() ]+)\t([0-9]+)\t"}};
  for (auto [Flag, File, Pattern] : Reports) {
    Program Asking = U.Source;
    Asking.Flags.push_back(Flag);
    if (U.Triple.isX86_64())
      Asking.Flags.push_back("-mno-red-zone");
    std::ignore = sys::fs::remove(U.Scratch / File);
    consumeError(Maker
                     .build({Asking, U.Callee, U.Level, U.Triple, U.Context,
                             U.Scratch, nullptr, /*WantsIR=*/false})
                     .takeError());
    std::optional<std::string> Text =
        expectedToOptional(readFile(U.Scratch / File));
    if (!Text)
      continue;
    Regex Frame(Pattern);
    SmallVector<StringRef> Groups;
    for (StringRef Line : split(*Text, '\n'))
      if (uint64_t Bytes = 0;
          Frame.match(Line, &Groups) && to_integer(Groups[2], Bytes))
        addFrame(Into, Groups[1], Bytes);
    return;
  }
}

} // namespace abismith
