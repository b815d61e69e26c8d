// When two spellings of a type or a declaration mean the same.
#pragma once

#include "llvm/ADT/DenseMap.h"

#include <string>

namespace llvm {
class GlobalValue;
class Type;
} // namespace llvm

namespace abismith {

/// Replaces the names of structs by their bodies, so that types which differ
/// only in names become equal.
class NameEraser {
public:
  /// Null for a type nested more than MaxTypeDepth deep.
  llvm::Type *erase(llvm::Type *T) { return visit(T, 0).Bare; }

private:
  struct Erased {
    llvm::Type *Bare = nullptr;
    unsigned Height = 0;
  };
  Erased visit(llvm::Type *T, unsigned Depth);
  llvm::DenseMap<llvm::Type *, Erased> Known;
};

bool areSameType(llvm::Type *A, llvm::Type *B);

/// Whether uses of the declaration \p New may be given \p Existing, which may
/// have been lowered: whether they agree in all that decides how values travel.
bool areCompatible(const llvm::GlobalValue &Existing,
                   const llvm::GlobalValue &New);

/// A message that spells out both, under the name of \p Existing.
std::string describeConflict(const llvm::GlobalValue &Existing,
                             const llvm::GlobalValue &New);

/// As IR writes it in use, with structs by name.
std::string spellInUse(const llvm::Type &T);

/// Hides the definition \p Global from other modules.
void makePrivate(llvm::GlobalValue &Global);

} // namespace abismith
