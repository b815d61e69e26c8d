// The marks that value form puts on functions, calls, loads and stores.
// docs/value-form.md specifies them.
#pragma once

#include "lowering/abi/Type.h"

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace llvm {
class CallBase;
class Function;
class FunctionType;
class Instruction;
class MDNode;
class Metadata;
class Module;
} // namespace llvm

namespace abismith {

/// A string attribute on a function or a call that already follows the ABI. The
/// calls in a marked function are still lowered, unless they are marked too.
inline constexpr llvm::StringLiteral LoweredAttribute = "abi-lowered";

/// Metadata on a function or a call: `!{RESULT, ARGUMENT...}`, each the source
/// type, or `null` where the LLVM type says it all.
inline constexpr llvm::StringLiteral SignatureMetadata = "abi.sig";

/// Metadata `!{i64 N}` on an aggregate load or store that touches only the
/// first N bytes, because C++ may keep another object in the tail padding.
inline constexpr llvm::StringLiteral BytesMetadata = "abi.bytes";

// A store that initialises carries InitMetadata, of copies/CopyElimination.h.

void markLowered(llvm::Function &F);
void markLowered(llvm::CallBase &Call);

/// Whether there is anything to lower: false for what is marked, for intrinsics
/// and for inline assembly. A call does not inherit its callee's mark.
bool isValueForm(const llvm::Function &F);
bool isValueForm(const llvm::CallBase &Call);

void setAccessedBytes(llvm::Instruction &LoadOrStore, uint64_t Bytes);

/// The N of BytesMetadata, if \p LoadOrStore has it and it is well formed.
std::optional<uint64_t> getAccessedBytes(const llvm::Instruction &LoadOrStore);

/// Writes the signatures of one module. Each type is encoded once.
class SignatureWriter {
public:
  explicit SignatureWriter(llvm::Module &M) : M(M) {}

  /// Records the ABI types of \p Sig, of which any may be null for "bare", and
  /// its VectorBytes. The rest of a signature is read from the IR.
  void write(llvm::Function &F, const Signature &Sig);
  void write(llvm::CallBase &Call, const Signature &Sig);

private:
  llvm::MDNode *encode(const Signature &Sig);
  llvm::Metadata *encode(const AbiType *Type);

  llvm::Module &M;
  llvm::DenseMap<const AbiType *, llvm::Metadata *> Encoded;
};

/// Reads the signatures of one module. Each type is decoded once.
///
/// A bare `i8` or `i16` is signed unless it has `zeroext`. A direct call with
/// no metadata takes its callee's. Metadata that is malformed, or does not fit
/// the LLVM types, is an error.
class SignatureReader {
public:
  SignatureReader(const llvm::Module &M, TypeContext &Types)
      : M(M), Types(Types) {}

  llvm::Expected<Signature> read(const llvm::Function &F);
  llvm::Expected<Signature> read(const llvm::CallBase &Call);

private:
  struct Site;
  llvm::Expected<Signature> read(const Site &Where);
  llvm::Expected<const AbiType *> decode(const llvm::Metadata *Node,
                                         unsigned Depth);

  const llvm::Module &M;
  TypeContext &Types;
  llvm::DenseMap<const llvm::Metadata *, const AbiType *> Decoded;
};

} // namespace abismith
