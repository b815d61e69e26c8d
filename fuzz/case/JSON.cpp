// A case as JSON. A field that has its default value is left out.
#include "fuzz/case/Normalise.h"
#include "fuzz/case/Schema.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
using namespace model;

template <typename T> static json::Value encode(const T &Value) {
  if constexpr (std::is_enum_v<T>) {
    return namesOf<T>()[unsigned(Value)];
  } else if constexpr (Atom<T>) {
    return Value;
  } else if constexpr (List<T>) {
    json::Array Items;
    for (const auto &Item : Value)
      Items.push_back(encode(Item));
    return Items;
  } else {
    static const T Default;
    json::Object Fields;
    eachField<T>([&](StringRef Name, auto Field) {
      if (Value.*Field != Default.*Field)
        Fields[Name] = encode(Value.*Field);
    });
    return Fields;
  }
}

/// Deeper than any valid case, whose types take three levels for each record.
constexpr unsigned MaxJSONDepth = 3 * MaxNesting + 8;

template <typename T>
static bool decode(const json::Value &From, T &Value, json::Path Where,
                   unsigned Depth) {
  auto Refuse = [&](StringLiteral Why) {
    Where.report(Why);
    return false;
  };
  if (Depth > MaxJSONDepth)
    return Refuse("nested too deeply");
  if constexpr (std::is_enum_v<T>) {
    ArrayRef<StringLiteral> Names = namesOf<T>();
    const auto *Found = find(Names, From.getAsString().value_or(""));
    Value = T(Found - Names.begin());
    return Found != Names.end() || Refuse("unknown name");
  } else if constexpr (std::same_as<T, bool>) {
    return json::fromJSON(From, Value, Where);
  } else if constexpr (Atom<T>) {
    std::optional<uint64_t> Number = From.getAsUINT64();
    Value = Number.value_or(0);
    return (Number && *Number <= UINT16_MAX) ||
           Refuse("expected a number below 65536");
  } else if constexpr (List<T>) {
    const json::Array *Items = From.getAsArray();
    if (!Items || Items->size() > MaxWeight)
      return Refuse("expected a short array");
    for (auto [Index, Item] : enumerate(*Items))
      if (!decode(Item, Value.emplace_back(), Where.index(Index), Depth + 1))
        return false;
    return true;
  } else {
    const json::Object *Fields = From.getAsObject();
    if (!Fields)
      return Refuse("expected an object");
    bool Good = true;
    size_t Known = 0;
    eachField<T>([&](StringRef Name, auto Field) {
      if (const json::Value *Item = Fields->get(Name); Item && Good) {
        ++Known;
        Good = decode(*Item, Value.*Field, Where.field(Name), Depth + 1);
      }
    });
    return Good && (Known == Fields->size() || Refuse("unknown field"));
  }
}

json::Value toJSON(const Case &C) { return encode(C); }

Expected<Case> caseFromJSON(const json::Value &Value) {
  Case C;
  json::Path::Root Root("case");
  if (!decode(Value, C, Root, 0))
    return inputError("{0}", toString(Root.getError()));
  if (!isValid(C))
    return inputError("the case does not describe a valid program");
  return C;
}

} // namespace abismith
