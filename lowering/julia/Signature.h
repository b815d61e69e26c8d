// How Julia's code generator turns source types into parameters. Most users
// want classifyArguments, which also checks the result.
#pragma once

#include "lowering/arguments/ArgumentMap.h"
#include "lowering/julia/Type.h"

namespace llvm {
class FunctionType;
class LLVMContext;
class Type;
} // namespace llvm

namespace abismith::julia {

/// The address spaces of a GC pointer, and of a pointer into a GC object.
inline constexpr unsigned TrackedSpace = 10;
inline constexpr unsigned DerivedSpace = 11;

struct Signature {
  const Release *Of = nullptr;
  /// The callee, then its arguments.
  llvm::SmallVector<const Type *, 8> Arguments;
  /// Null if it is not known.
  const Type *Result = nullptr;
  /// The method has a static parameter that these types leave undetermined.
  bool NeedsStaticParameters = false;
  /// False for code made with `gcstack_arg=false`, as GPU code is.
  bool AllowsGCStack = true;

  bool passesGCStack() const { return Of->PassesGCStack && AllowsGCStack; }
};

/// None if it depends on a result that is not known.
std::optional<Convention> getConvention(const Signature &Sig);

/// The parameters that a specialised function needs to return \p Result.
llvm::SmallVector<ParameterRole, 2> getResultSlots(const Type &Result);

/// Appends the parameters that follow the result's slots, by `Map.Is`.
void appendArguments(const Signature &Sig, ArgumentMap &Map);

/// Julia's optimiser ends by turning its pointers into plain ones.
enum class Pointers : bool { Tracked, Plain };

/// The LLVM type of a parameter of \p Sig, and of its known result.
llvm::Type *getParameterType(const Signature &Sig, const Parameter &P,
                             Pointers View, llvm::LLVMContext &Context);
llvm::Type *getReturnType(const Signature &Sig, Convention Is, Pointers View,
                          llvm::LLVMContext &Context);

} // namespace abismith::julia
