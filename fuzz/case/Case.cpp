#include "fuzz/case/Case.h"

#include "fuzz/case/Schema.h"
#include "fuzz/case/Traits.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace abismith {
using namespace model;

using Bytes = SmallVector<uint8_t, 1024>;

/// Every number of a valid case is below 65536.
template <typename T> static void flatten(const T &Value, Bytes &Out) {
  if constexpr (std::same_as<T, unsigned>) {
    Out.append({uint8_t(Value), uint8_t(Value >> 8)});
  } else if constexpr (Atom<T>) {
    Out.push_back(uint8_t(Value));
  } else if constexpr (List<T>) {
    Out.push_back(Value.size());
    for (const auto &Item : Value)
      flatten(Item, Out);
  } else {
    eachField<T>([&](StringRef, auto Field) { flatten(Value.*Field, Out); });
  }
}

template <typename T> static uint64_t hashOf(const T &Value) {
  Bytes Flat;
  flatten(Value, Flat);
  return xxh3_64bits(Flat);
}

uint64_t model::typeHash(const Type &T) { return hashOf(T); }

uint64_t caseHash(const Case &C) { return hashOf(C); }

uint64_t signatureHash(const Case &C) {
  Bytes Flat;
  flatten(C.Result, Flat);
  for (const model::Argument &A : C.Arguments) {
    flatten(A.Ty, Flat);
    flatten(A.Extra, Flat);
  }
  return xxh3_64bits(Flat);
}

unsigned leafCount(const Case &C) {
  unsigned Count = 0;
  eachSlot(C, [&](const model::Type &T) { Count += valueCount(T); });
  return Count;
}

bool returnsAggregate(const Case &C) {
  return C.Result.isRecord() || C.Result.isString() ||
         C.Result.Is == Kind::Complex;
}

} // namespace abismith
