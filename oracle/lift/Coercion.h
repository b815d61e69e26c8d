// Undoes clang's coercion of an object to the pieces that travel in registers.
#pragma once

#include "lowering/abi/Target.h"

#include "llvm/IR/IRBuilder.h"

namespace abismith {

/// The pieces of one argument or result.
struct Coerced {
  ValueType Type;
  const Passing &How;
  llvm::ArrayRef<Piece> Pieces;
  /// One for each piece.
  llvm::SmallVector<llvm::Value *, 2> Values;
};

/// An object in memory that clang's code reads or writes.
struct Object {
  /// It starts `Offset` bytes after `Root`.
  llvm::Value *Root = nullptr;
  int64_t Offset = 0;
  llvm::Align Alignment;
  /// How many bytes, from its start, the accesses reach.
  uint64_t Bytes = 0;
  bool IsVolatile = false;
  /// Where one access of the whole object can stand for them all.
  llvm::Instruction *At = nullptr;
  /// The stores and copies that such an access makes needless.
  llvm::SmallVector<llvm::Instruction *, 3> Writes;

  /// All of the object of type \p Type at \p Address, accessed before \p At.
  static Object whole(llvm::Value *Address, ValueType Type,
                      llvm::Instruction &At);
};

/// The object that the pieces were loaded from, if that is all they are.
std::optional<Object> findSource(const Coerced &Outgoing);

/// The object that the pieces are stored to, if that is all they are used for.
std::optional<Object> findDestination(const Coerced &Incoming);

/// If \p Temporary is only a copy of another object, made for `Temporary.At`,
/// that object; otherwise \p Temporary.
Object findOriginal(const Object &Temporary);

/// Replaces the accesses of \p From with one load.
llvm::Value *loadObject(const Object &From, ValueType Type);

/// Replaces the accesses of \p To with one store that initialises it.
llvm::StoreInst *storeObject(llvm::Value *Whole, const Object &To,
                             ValueType Type);

/// The value that the pieces make up, available at \p User.
llvm::Value *gather(const Coerced &Outgoing, llvm::Instruction &User);

/// Makes the users of the pieces use \p Whole, which is available at \p First.
void scatter(llvm::Value *Whole, const Coerced &Incoming,
             llvm::Instruction &First);

/// A slot for an object of type \p Type, at the top of \p F.
llvm::AllocaInst *createSlot(llvm::Function &F, ValueType Type,
                             const llvm::Twine &Name);

/// Erases \p I, and then the loads, addresses and slots that only it used.
void discard(llvm::Instruction &I);

} // namespace abismith
