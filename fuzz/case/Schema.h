// The fields and enumerators of the model by name, for code that treats them
// all alike: JSON, hashing, shrinking and mutation.
#pragma once

#include "fuzz/case/Case.h"

#include <concepts>

namespace abismith::model {

/// The names of E's enumerators, in order. Corpora store them.
template <typename E> llvm::ArrayRef<llvm::StringLiteral> namesOf();

/// Calls Visit(Name, pointer to member) for each field of S.
template <typename S, typename Fn> void eachField(Fn &&Visit) {
  if constexpr (std::same_as<S, ClassParts>) {
    Visit("constructor", &S::Constructor);
    Visit("copy-constructor", &S::CopyConstructor);
    Visit("destructor", &S::Destructor);
    Visit("move-constructor", &S::MoveConstructor);
    Visit("default-constructor", &S::DefaultConstructor);
    Visit("copy-assignment", &S::CopyAssignment);
    Visit("move-assignment", &S::MoveAssignment);
    Visit("template", &S::Generic);
    Visit("polymorphic", &S::Polymorphic);
    Visit("self-pointer", &S::SelfPointer);
    Visit("trivial-abi", &S::TrivialABI);
  } else if constexpr (std::same_as<S, Type>) {
    Visit("kind", &S::Is);
    Visit("scalar", &S::Element);
    Visit("count", &S::Count);
    Visit("members", &S::Members);
    Visit("packed", &S::Packed);
    Visit("pack", &S::Pack);
    Visit("align", &S::Align);
    Visit("class", &S::Class);
  } else if constexpr (std::same_as<S, Member>) {
    Visit("type", &S::Ty);
    Visit("role", &S::As);
    Visit("count", &S::Count);
    Visit("active", &S::Active);
    Visit("const", &S::Const);
    Visit("volatile", &S::Volatile);
    Visit("mutable", &S::Mutable);
    Visit("atomic", &S::Atomic);
    Visit("no-unique-address", &S::NoUniqueAddress);
    Visit("initialised", &S::Initialised);
    Visit("packed", &S::Packed);
    Visit("align", &S::Align);
  } else if constexpr (std::same_as<S, Argument>) {
    Visit("type", &S::Ty);
    Visit("source", &S::From);
    Visit("extra", &S::Extra);
  } else if constexpr (std::same_as<S, CalleePlan>) {
    Visit("body", &S::Makes);
    Visit("other-path", &S::OtherPath);
    Visit("relay", &S::Through);
    Visit("exit", &S::Leaves);
    Visit("fuse", &S::Fuse);
    Visit("caught", &S::Caught);
    Visit("publish", &S::Publish);
    Visit("scribble", &S::Scribble);
  } else if constexpr (std::same_as<S, CallerPlan>) {
    Visit("destination", &S::Into);
    Visit("alias", &S::Seen);
    Visit("looped", &S::Looped);
    Visit("reread", &S::Reread);
  } else {
    static_assert(std::same_as<S, Case>);
    Visit("target", &S::Target);
    Visit("dialect", &S::Lang);
    Visit("result", &S::Result);
    Visit("arguments", &S::Arguments);
    Visit("call", &S::Via);
    Visit("purity", &S::Promise);
    Visit("target-avx", &S::TargetAVX);
    Visit("tabled", &S::Tabled);
    Visit("callee", &S::Callee);
    Visit("caller", &S::Caller);
  }
}

/// A field is a flag, a number, an enumerator, a list, or has fields itself.
template <typename T>
concept Atom = std::is_integral_v<T> || std::is_enum_v<T>;
template <typename T>
concept List = requires(T Items) { Items.size(); };

uint64_t typeHash(const Type &T);

} // namespace abismith::model
