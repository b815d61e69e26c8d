// Signatures as JSON, in the format that docs/julia.md specifies.
#pragma once

#include "lowering/julia/Signature.h"

#include "llvm/Support/JSON.h"

#include <memory>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace abismith::julia {

/// One method, at one list of argument types.
struct Record {
  std::string Name;
  std::unique_ptr<TypeContext> Types;
  Signature Sig;
  /// The first line of the function that Julia made, or empty.
  std::string Define;
};

/// Fails on an unknown release, and on types nested past MaxTypeDepth.
llvm::Expected<Record> readRecord(llvm::StringRef Line);

/// Derives the map from the record's types, and checks its `define` against it.
llvm::Expected<ArgumentMap> classifyRecord(const Record &R);

/// Declares in \p M, which must be empty, the function whose first line any
/// known release printed as \p Define.
llvm::Expected<llvm::Function *> parseDefine(llvm::StringRef Define,
                                             llvm::Module &M);

/// `{"convention", "params": [{"role", "arg"}]}`.
llvm::json::Value toJSON(const ArgumentMap &Map);

} // namespace abismith::julia
