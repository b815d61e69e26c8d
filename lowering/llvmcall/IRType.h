// The LLVM types of C++ types.
#pragma once

#include "lowering/llvmcall/Snippet.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <array>
#include <limits>
#include <type_traits>

namespace abismith {

/// Scalars, pointers, vectors and arrays need nothing. For a struct, list its
/// members, and optionally give it a name for snippets to use:
///
///   template <> struct abismith::IRType<Matrix4x4> : IRStruct<double[16]> {
///     static constexpr auto Name = "Matrix4x4";
///   };
template <typename T> struct IRType;

/// The spelling of \p T. Adds to \p Definitions those of the names in it.
template <typename T> std::string spellType(std::string &Definitions);

template <typename... Members> struct IRStruct {
  static_assert((!std::is_empty_v<Members> && ...),
                "an empty member has a size in C++ but none in IR");

  static constexpr size_t Alignment =
      std::max({size_t(1), alignof(Members)...});
  static constexpr size_t Size = [] {
    size_t End = 0;
    ((End = llvm::alignTo(End, alignof(Members)) + sizeof(Members)), ...);
    return llvm::alignTo(End, Alignment);
  }();

  static std::string spell([[maybe_unused]] std::string &Definitions) {
    std::array<std::string, sizeof...(Members)> Parts = {
        spellType<Members>(Definitions)...};
    return "{" + llvm::join(Parts, ", ") + "}";
  }
};

template <typename T, size_t N> struct IRType<T[N]> {
  static constexpr size_t Alignment = alignof(T), Size = N * sizeof(T);
  static std::string spell(std::string &Definitions) {
    return "[" + llvm::utostr(N) + " x " + spellType<T>(Definitions) + "]";
  }
};
template <typename T, size_t N>
struct IRType<std::array<T, N>> : IRType<T[N]> {};

/// A type with `__attribute__((vector_size))`.
template <typename T>
concept IsVector = !std::is_class_v<T> && !std::is_array_v<T> &&
                   !std::is_pointer_v<T> && requires(T V) { V[0]; };

template <typename T> std::string spellAggregate(std::string &Definitions) {
  static_assert(std::is_trivially_copyable_v<T>,
                "pass a type that must not be moved by pointer");
  static_assert(std::is_empty_v<T> || (sizeof(T) == IRType<T>::Size &&
                                       alignof(T) == IRType<T>::Alignment),
                "the members listed in IRType do not have this type's layout");
  std::string Body = IRType<T>::spell(Definitions);
  if constexpr (requires { IRType<T>::Name; }) {
    std::string Name = std::string("%") + IRType<T>::Name;
    Definitions += Name + " = type " + Body + "\n";
    return Name;
  }
  return Body;
}

template <typename Qualified>
std::string spellType([[maybe_unused]] std::string &Definitions) {
  using T = std::remove_cv_t<Qualified>;
  if constexpr (std::is_void_v<T>) {
    return "void";
  } else if constexpr (std::is_same_v<T, bool>) {
    return "i1";
  } else if constexpr (std::is_pointer_v<T> || std::is_reference_v<T>) {
    return "ptr";
  } else if constexpr (std::is_enum_v<T>) {
    return spellType<std::underlying_type_t<T>>(Definitions);
  } else if constexpr (std::numeric_limits<std::decay_t<T>>::is_integer) {
    return "i" + llvm::utostr(8 * sizeof(T));
  } else if constexpr (std::is_floating_point_v<T>) {
    constexpr int Digits = std::numeric_limits<T>::digits;
    return Digits == 24   ? "float"
           : Digits == 53 ? "double"
           : Digits == 64 ? "x86_fp80"
                          : "fp128";
  } else if constexpr (IsVector<T>) {
    using Lane = std::remove_cvref_t<decltype(T()[0])>;
    return "<" + llvm::utostr(sizeof(T) / sizeof(Lane)) + " x " +
           spellType<Lane>(Definitions) + ">";
  } else {
    return spellAggregate<T>(Definitions);
  }
}

/// Value form takes a narrow integer for signed, unless it is told otherwise.
template <typename T> constexpr bool isZeroExtended() {
  if constexpr (std::is_enum_v<T>)
    return isZeroExtended<std::underlying_type_t<T>>();
  else if constexpr (std::is_unsigned_v<T>)
    return sizeof(T) < sizeof(int);
  else
    return false;
}

template <typename R, typename... Args> CallType getCallType(R (*)(Args...)) {
  CallType Type;
  std::array<std::string, sizeof...(Args)> Parameters = {
      (spellType<Args>(Type.Definitions) +
       (isZeroExtended<Args>() ? " zeroext" : ""))...};
  Type.Text = (isZeroExtended<R>() ? "zeroext " : "") +
              spellType<R>(Type.Definitions) + "(" +
              llvm::join(Parameters, ", ") + ")";
#if defined(__AVX512F__)
  Type.VectorBytes = 64;
#elif defined(__AVX__)
  Type.VectorBytes = 32;
#endif
  return Type;
}

} // namespace abismith
