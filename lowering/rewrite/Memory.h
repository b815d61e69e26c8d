// Emits slots, byte copies and coerced accesses.
#pragma once

#include "lowering/abi/Target.h"

#include "llvm/IR/IRBuilder.h"

namespace abismith {

/// The memory that holds a value.
struct Home {
  enum Ownership : uint8_t {
    /// The program's own memory, good only until the next write.
    Borrowed,
    /// Good for as long as the value is live, but not to be written.
    Shared,
    /// The value's alone, so that its last use may write it.
    Owned,
    /// An object that must not be moved, and so not be copied.
    Pinned,
  };

  llvm::Value *Pointer = nullptr;
  llvm::Align Alignment;
  /// Nothing past this many bytes may be touched.
  uint64_t Size = 0;
  Ownership Is = Borrowed;
};

class MemoryBuilder : public llvm::IRBuilder<> {
public:
  explicit MemoryBuilder(llvm::Function &F);

  /// A new slot in the entry block.
  Home createSlot(llvm::Type *T, llvm::Align AtLeast = llvm::Align());
  Home createSlot(ValueType Value);

  /// The part of \p Whole that starts at \p Offset and has at most \p Size.
  Home getPart(const Home &Whole, uint64_t Offset, uint64_t Size);

  /// Copies as many bytes as both have.
  llvm::CallInst *copy(const Home &To, const Home &From,
                       bool IsVolatile = false, bool MayOverlap = false);

  /// Reads or writes a value that overlays the memory at an offset. What would
  /// reach past the end is left out, and reads as zero.
  llvm::Value *read(const Home &From, Piece What);
  void write(const Home &To, llvm::Value *V, uint64_t Offset,
             bool IsVolatile = false);

  const llvm::DataLayout &Layout;

private:
  llvm::BasicBlock &Entry;
};

} // namespace abismith
