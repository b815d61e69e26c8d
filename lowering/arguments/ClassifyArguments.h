// Maps source arguments to LLVM parameters, for the C ABIs and for Julia.
// docs/julia.md has examples.
#pragma once

#include "lowering/abi/Target.h"
#include "lowering/arguments/ArgumentMap.h"
#include "lowering/julia/Signature.h"

namespace llvm {
class Function;
} // namespace llvm

namespace abismith {

/// The source types of a C or C++ function. Leave `Types.Result` empty if the
/// result is not known.
struct CSignature {
  const Signature &Types;
  const Target &For;
  const llvm::DataLayout &Layout;
};

/// What is known of a function besides its source types.
struct Evidence {
  /// How many leading parameters are for the result: 0, 1 or 2. One slot is
  /// taken for `sret` unless the result or the function shows a union's buffer.
  std::optional<unsigned> HiddenSlots;
  /// The lowered function, whose attributes show the hidden slots, and whose
  /// parameters must fit. `code_llvm` omits `pgcstack` unless `raw=true`.
  const llvm::Function *Lowered = nullptr;
};

/// The role of each parameter. The hidden ones come from the result's type or
/// from \p Known. It is an error if nothing tells them, if two things that do
/// disagree, or if the lowered function does not fit the answer.
llvm::Expected<ArgumentMap> classifyArguments(const CSignature &Sig,
                                              const Evidence &Known = {});
llvm::Expected<ArgumentMap> classifyArguments(const julia::Signature &Sig,
                                              const Evidence &Known = {});

} // namespace abismith
