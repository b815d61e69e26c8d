// One way of turning a program into code: the reference or a subject.
#pragma once

#include "lowering/Lowering.h"
#include "oracle/frontend/FrontEnd.h"
#include "oracle/support/Files.h"
#include "oracle/support/Process.h"

#include <functional>

namespace abismith {

/// One half of a program at one optimisation level.
struct Unit {
  const Program &Source;
  bool Callee;
  unsigned Level;
  const llvm::Triple &Triple;
  llvm::LLVMContext &Context;
  const ScratchFolder &Scratch;
  /// The in-process front end's work, for a side that asks for it.
  Translation *Translated;
  /// Whether IR is wanted even if it takes a further run of a compiler.
  bool WantsIR;
  /// Whether a compiler should give the IR that its own optimiser leaves.
  bool WantsOptimisedIR = false;
};

/// A side gives unoptimised IR, an object file, or both. Without an object,
/// the IR goes through the in-process back end.
struct Product {
  std::unique_ptr<llvm::Module> IR;
  std::string Object;
  LoweringStats Copies;
};

/// Why a side gave no product.
class BuildError : public llvm::ErrorInfo<BuildError, llvm::StringError> {
public:
  enum Cause { Refused, Crashed, Hung };
  static inline char ID;
  BuildError(Cause Why, const llvm::Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()), Why(Why) {}
  Cause Why;
};

struct Side {
  virtual ~Side() = default;

  /// A BuildError is the side's own failure; any other error is ours.
  virtual llvm::Expected<Product> build(const Unit &U) const = 0;

  /// As the user names it: "lowering", "cc:gcc-12".
  std::string Name;
  std::string Version;
  /// The command that compiles source for it, if it is a compiler.
  std::vector<std::string> Command;
  /// What it needs from the in-process front end, if anything.
  std::optional<Lifting> Needs;
  /// Whether it promises clang's signatures to the letter.
  bool MatchesClangExactly = false;
  /// Its classifier, if it is built in, for screening.
  const Target *Classifier = nullptr;
  /// Whether its objects work under the JIT.
  bool RunsInJit = true;
  /// What its objects need at link time.
  std::vector<std::string> Libraries;
  /// Of a language's own runtime: the command that starts it, and the one
  /// generator that can test it.
  std::vector<std::string> Launcher;
  std::string Generator;
};

using SideRef = std::shared_ptr<const Side>;
using LowerFunction =
    std::function<llvm::Expected<LoweringStats>(llvm::Module &)>;

/// Clang 22 in process.
SideRef makeClangSide(const llvm::Triple &Target);

/// Lifts with the in-process clang, then applies \p Lower.
SideRef makeLoweringSide(llvm::StringRef Name, const Target &Classifier,
                         LowerFunction Lower);

/// A C or C++ compiler. It is an error if it cannot compile for \p Target.
llvm::Expected<SideRef> makeCompilerSide(llvm::StringRef Name,
                                         llvm::StringRef Command,
                                         const llvm::Triple &Target,
                                         llvm::ArrayRef<std::string> Flags);

/// The target that a compiler builds for, if it will say.
std::optional<llvm::Triple> targetOfCompiler(llvm::StringRef Command);

/// Someone else's lowering, as a filter from value form to lowered IR.
llvm::Expected<SideRef> makePassSide(llvm::StringRef Name,
                                     llvm::StringRef Command,
                                     const llvm::Triple &Target);

} // namespace abismith
