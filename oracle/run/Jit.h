// Object files linked into this process with ORC. Use it in a child: what it
// loads may crash, and is never unloaded.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace abismith {

class Jit {
public:
  static llvm::Expected<std::unique_ptr<Jit>> create();
  ~Jit();

  /// The bytes of the object files that make one half of a program.
  using Image = std::vector<std::string>;

  /// Links \p Images with each other, the runtime of generated batches and the
  /// C and C++ libraries, but with no objects of an earlier call. Runs their
  /// static constructors, and returns the addresses of \p Symbols.
  llvm::Expected<std::vector<void *>>
  load(llvm::ArrayRef<Image> Images, llvm::ArrayRef<llvm::StringRef> Symbols);

private:
  struct State;
  explicit Jit(std::unique_ptr<State> S);
  std::unique_ptr<State> S;
};

} // namespace abismith
