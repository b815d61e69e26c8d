// Compares how two modules built from one program pass their values.
#pragma once

#include "llvm/IR/Attributes.h"
#include "llvm/IR/CallingConv.h"

#include <optional>
#include <string>
#include <vector>

namespace llvm {
class CallBase;
class Module;
} // namespace llvm

namespace abismith {

enum class Strictness {
  /// Any difference counts. For a lowering of the expected module's own code.
  Exact,
  /// Only a difference that moves a value, or in what is promised about a
  /// hidden pointer or a narrow integer. For another compiler's IR.
  Foreign,
};

struct SignatureDifference {
  /// The function that differs, or that holds the call that does.
  std::string Function;
  /// The two signatures, as IR.
  std::string Expected;
  std::string Actual;
  /// The first thing that differs: "sret", "byval", "parameter type", ...
  std::string What;
};

/// \p T as IR, followed by the ABI attributes among \p Attributes.
std::string spellValue(llvm::Type *T, llvm::AttributeSet Attributes);

/// The signature of a function or a call, as LLVM's back end sees it.
struct IRSignature {
  llvm::Type *Result = nullptr;
  /// For a call, the arguments for the ellipsis too.
  llvm::SmallVector<llvm::Type *, 8> Parameters;
  bool IsVariadic = false;
  llvm::CallingConv::ID Convention = llvm::CallingConv::C;
  llvm::AttributeList Attributes;

  static IRSignature of(const llvm::Function &F);
  static IRSignature of(const llvm::CallBase &Call);

  /// As IR, with the ABI attributes only.
  std::string str() const;
};

/// The first thing that differs under Strictness::Exact, if any does.
std::optional<llvm::StringRef> findDifference(const IRSignature &Expected,
                                              const IRSignature &Actual);

/// Compares the definitions and declarations that both modules have, and the
/// calls in those definitions. The modules may be in different contexts.
/// Reports each function at most once.
std::vector<SignatureDifference> compareSignatures(const llvm::Module &Expected,
                                                   const llvm::Module &Actual,
                                                   Strictness Level);

} // namespace abismith
