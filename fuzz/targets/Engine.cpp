#include "fuzz/targets/Engine.h"

#include "fuzz/faults/Faults.h"
#include "oracle/support/Errors.h"

#include <cstdlib>
#include <map>

using namespace llvm;
using namespace abismith;

// Debian's libLLVM is not instrumented, and does not unpoison what inline code
// poisons in its allocators. A small quarantine keeps fork quick.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:quarantine_size_mb=16:malloc_context_size=8";
}

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char *__ubsan_default_options() {
  return "print_stacktrace=1";
}

static EngineOptions Options;

extern "C" int LLVMFuzzerInitialize(int *Count, char ***Words) {
  for (StringRef Word : ArrayRef(*Words, *Count).drop_front())
    if (Word.consume_front("--subject=fault:"))
      Options.Fault = Word;
    else if (Word.consume_front("--known="))
      Options.Known.push_back(Word.str());
    else if (Word.starts_with("--"))
      quit(inputError("unknown option '{0}'; beside libFuzzer's (-help=1) "
                      "there are --subject=fault:NAME and --known=FILE",
                      Word));
  return 0;
}

const EngineOptions &abismith::engineOptions() { return Options; }

ArrayRef<Triple> abismith::loweredTriples() {
  static const Triple All[] = {
#define TARGET(Arch, Getter) Triple(#Arch "-unknown-linux-gnu"),
#include "lowering/targets/Targets.def"
  };
  return All;
}

const SideRef &abismith::subjectFor(const Triple &For) {
  static std::map<Triple::ArchType, SideRef> Sides;
  SideRef &Subject = Sides[For.getArch()];
  if (!Subject)
    Subject = Options.Fault.empty()
                  ? makeLoweringSide("lowering", cantFail(findTarget(For)),
                                     [](Module &M) { return lowerModule(M); })
                  : orQuit(makeFaultSide(Options.Fault, For));
  return Subject;
}

void abismith::quit(Error Problem) {
  int Status = Problem.isA<InputError>() ? 2 : 3;
  errs() << "error: " << toString(std::move(Problem)) << "\n";
  // libFuzzer takes a call of exit for a failure of the input.
  std::_Exit(Status);
}

void abismith::fail(const Twine &Explanation, StringRef Reproducer) {
  errs() << "\nfinding: " << Explanation << "\n\nreproducer:\n"
         << Reproducer << "\n";
  std::abort();
}

size_t abismith::emitMutant(function_ref<std::string()> Propose, uint8_t *Out,
                            size_t MaxSize) {
  constexpr int Tries = 8;
  for (int Try = 0; Try < Tries; ++Try)
    if (std::string Text = Propose(); !Text.empty() && Text.size() <= MaxSize)
      return copy(Text, Out) - Out;
  return 0;
}
