// JSON for plain structs, with each field named once:
//
//   struct Point {
//     int X, Y;
//     void fields(auto &&F) { F("x", X), F("y", Y); }
//   };
//
// An enum takes part by having `namesOf(Enum)`, which lists its names in order.
// A field that the JSON lacks keeps its default, and an unknown one is skipped.
#pragma once

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <map>

namespace abismith {

template <typename T>
concept Record = requires(T Value) { Value.fields([](auto, auto &) {}); };
template <typename T>
concept NamedEnum = requires(T Value) { namesOf(Value); };

template <NamedEnum T> llvm::StringRef spell(T Value) {
  return namesOf(Value)[static_cast<size_t>(Value)];
}

template <NamedEnum T> std::optional<T> enumNamed(llvm::StringRef Name) {
  auto Names = namesOf(T{});
  auto Found = llvm::find(Names, Name);
  if (Found == Names.end())
    return std::nullopt;
  return static_cast<T>(Found - Names.begin());
}

/// Bytes of a string that are not UTF-8 become replacement characters.
template <typename T> llvm::json::Value encode(const T &Value) {
  namespace json = llvm::json;
  if constexpr (Record<T>) {
    json::Object Object;
    const_cast<T &>(Value).fields([&](const char *Name, const auto &Field) {
      Object[Name] = encode(Field);
    });
    return Object;
  } else if constexpr (NamedEnum<T>) {
    return spell(Value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return json::isUTF8(Value) ? Value : json::fixUTF8(Value);
  } else if constexpr (requires { Value.has_value(); }) {
    return Value ? encode(*Value) : nullptr;
  } else if constexpr (requires { typename T::mapped_type; }) {
    json::Object Object;
    for (const auto &[Key, Element] : Value)
      Object[encode(Key).getAsString()->str()] = encode(Element);
    return Object;
  } else if constexpr (requires { Value.begin(); }) {
    json::Array Array;
    for (const auto &Element : Value)
      Array.push_back(encode(Element));
    return Array;
  } else {
    return Value;
  }
}

template <typename T>
bool decodeInto(const llvm::json::Value &Json, T &Value, llvm::json::Path At) {
  auto Expect = [&](bool Holds, llvm::StringLiteral Complaint) {
    if (!Holds)
      At.report(Complaint);
    return Holds;
  };
  if constexpr (std::is_same_v<T, llvm::json::Value>) {
    Value = Json;
    return true;
  } else if constexpr (Record<T>) {
    const llvm::json::Object *Object = Json.getAsObject();
    bool Good = Expect(Object, "expected an object");
    Value.fields([&](const char *Name, auto &Field) {
      if (const llvm::json::Value *Member = Good ? Object->get(Name) : nullptr)
        Good = decodeInto(*Member, Field, At.field(Name));
    });
    return Good;
  } else if constexpr (NamedEnum<T>) {
    auto Found = enumNamed<T>(Json.getAsString().value_or(""));
    Value = Found.value_or(Value);
    return Expect(Found.has_value(), "unknown name");
  } else if constexpr (requires { Value.has_value(); }) {
    return Json.getAsNull() || decodeInto(Json, Value.emplace(), At);
  } else if constexpr (requires { typename T::mapped_type; }) {
    return Expect(Json.getAsObject(), "expected an object") &&
           llvm::all_of(*Json.getAsObject(), [&](const auto &Member) {
             return decodeInto(Member.second, Value[Member.first.str()],
                               At.field(Member.first));
           });
  } else if constexpr (requires { Value.emplace_back(); }) {
    Value.clear();
    return Expect(Json.getAsArray(), "expected an array") &&
           llvm::all_of(*Json.getAsArray(), [&](const auto &Element) {
             llvm::json::Path Next = At.index(Value.size());
             if constexpr (std::is_same_v<T, std::vector<llvm::json::Value>>)
               return Value.push_back(Element), true;
             else
               return decodeInto(Element, Value.emplace_back(), Next);
           });
  } else {
    return fromJSON(Json, Value, At);
  }
}

/// \p Source names the text in an error.
template <typename T>
llvm::Expected<T> decode(llvm::StringRef Text, llvm::StringRef Source = "") {
  llvm::Expected<llvm::json::Value> Json = llvm::json::parse(Text);
  if (!Json)
    return Json.takeError();
  llvm::json::Path::Root Root(Source);
  T Value{};
  if (!decodeInto(*Json, Value, Root))
    return Root.getError();
  return Value;
}

/// JSON on one line, with its newline.
template <typename T> std::string encodeLine(const T &Value) {
  return llvm::formatv("{0}\n", encode(Value));
}

/// Indented JSON, with a final newline.
template <typename T> std::string encodePretty(const T &Value) {
  return llvm::formatv("{0:2}\n", encode(Value));
}

} // namespace abismith
