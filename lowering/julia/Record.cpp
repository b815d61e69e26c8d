#include "lowering/julia/Record.h"

#include "lowering/Failure.h"
#include "lowering/Nesting.h"
#include "lowering/arguments/ClassifyArguments.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

namespace json = llvm::json;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::StringSwitch;

namespace abismith::julia {

// The readers of json::ObjectMapper, found by argument-dependent lookup.

template <typename T>
static bool assign(std::optional<T> Found, T &Out, json::Path Where,
                   llvm::StringLiteral Otherwise) {
  if (Found)
    Out = *Found;
  else
    Where.report(Otherwise);
  return Found.has_value();
}

static bool fromJSON(const json::Value &V, Type::Kind &Out, json::Path Where) {
  return assign(
      StringSwitch<std::optional<Type::Kind>>(V.getAsString().value_or(""))
          .Case("primitive", Type::Primitive)
          .Case("struct", Type::Struct)
          .Case("tuple", Type::Tuple)
          .Case("vecelement", Type::VecElement)
          .Case("union", Type::Union)
          .Case("type", Type::TypeOf)
          .Case("bottom", Type::Bottom)
          .Cases({"abstract", "builtin"}, Type::Opaque)
          .Case("recursive", Type::Recursive)
          .Case("vararg", Type::Vararg)
          .Default(std::nullopt),
      Out, Where, "unknown kind of type");
}

static bool fromJSON(const json::Value &V, Type::Class &Out, json::Path Where) {
  return assign(
      StringSwitch<std::optional<Type::Class>>(V.getAsString().value_or(""))
          .Case("unsigned", Type::Unsigned)
          .Case("signed", Type::Signed)
          .Case("bool", Type::Bool)
          .Case("float", Type::Float)
          .Case("ptr", Type::Pointer)
          .Case("llvmptr", Type::LLVMPointer)
          .Default(std::nullopt),
      Out, Where, "unknown class of primitive type");
}

namespace {

/// Each method reports a failure at its path, and returns false.
class Reader {
public:
  explicit Reader(TypeContext &Types) : Types(Types) {}

  bool readSignature(const json::Value &V, Signature &Sig, json::Path Where) {
    return readList(V, "args", Sig.Arguments, Where) &&
           readMember(V, "ret", Sig.Result, Where);
  }

  /// Why a type that was well formed is impossible.
  std::string Impossible;

private:
  template <typename List>
  bool readList(const json::Value &V, llvm::StringLiteral Key, List &Out,
                json::Path Where) {
    json::Path Inner = Where.field(Key);
    const json::Array *Items = V.getAsObject()->getArray(Key);
    if (!Items) {
      Inner.report("expected array");
      return false;
    }
    return llvm::all_of(llvm::seq(Items->size()), [&](size_t I) {
      return read((*Items)[I], Out.emplace_back(), Inner.index(I));
    });
  }

  bool readMember(const json::Value &V, llvm::StringLiteral Key,
                  const Type *&Out, json::Path Where) {
    static const json::Value Missing = nullptr;
    const json::Value *Member = V.getAsObject()->get(Key);
    return read(Member ? *Member : Missing, Out, Where.field(Key));
  }

  bool read(const json::Value &V, Field &Out, json::Path Where) {
    json::ObjectMapper O(V, Where);
    return O && O.map("offset", Out.Offset) && O.map("isptr", Out.IsPointer) &&
           readMember(V, "type", Out.Of, Where);
  }

  bool readLayout(const json::Value &V, Description &D, json::Path Where) {
    json::ObjectMapper O(V, Where);
    if (!O.map("size", D.Size) || !O.map("align", D.Alignment))
      return false;
    if (D.Is == Type::Primitive)
      return O.map("class", D.Holds);
    uint64_t Initialized = 0;
    if (!O.map("mutable", D.Mutable) || !O.map("inline", D.AllocatedInline) ||
        !O.map("min_initialized", Initialized) ||
        !readList(V, "fields", D.Fields, Where))
      return false;
    D.MayBeIncomplete = Initialized < D.Fields.size();
    return true;
  }

  bool read(const json::Value &V, const Type *&Out, json::Path Where) {
    Description D;
    json::ObjectMapper O(V, Where);
    if (!O || !O.map("kind", D.Is) || !O.map("text", D.Text) ||
        (D.Is <= Type::VecElement && !readLayout(V, D, Where)) ||
        (D.Is == Type::Union && !readList(V, "members", D.Members, Where)))
      return false;
    if (Error Invalid = Types.add(std::move(D)).moveInto(Out)) {
      Impossible = toString(std::move(Invalid)) + ": ";
      Where.report("impossible type");
      return false;
    }
    return true;
  }

  TypeContext &Types;
};

} // namespace

Expected<Record> readRecord(StringRef Line) {
  // A level of types is an object, its array of fields, and the field.
  if (findExcessNesting(Line, Syntax::JSON, 3 * MaxTypeDepth))
    return failure("types are nested more than {0} deep", MaxTypeDepth);
  Expected<json::Value> V = json::parse(Line);
  if (!V)
    return V.takeError();

  Record R;
  std::string Version;
  std::optional<std::string> Define;
  json::Path::Root Root("record");
  json::ObjectMapper O(*V, Root);
  if (!O || !O.map("julia", Version) || !O.mapOptional("name", R.Name) ||
      !O.map("define", Define))
    return Root.getError();
  Expected<const Release &> Of = findRelease(Version);
  if (!Of)
    return Of.takeError();

  R.Define = Define.value_or("");
  R.Sig.Of = &*Of;
  // This is a property of the method, which only the function's name shows.
  R.Sig.NeedsStaticParameters =
      StringRef(R.Define).split('@').second.ltrim('"').starts_with("japi3_");
  R.Types = std::make_unique<TypeContext>(*Of);
  if (Reader Types(*R.Types); !Types.readSignature(*V, R.Sig, Root))
    return failure("{0}{1}", Types.Impossible, toString(Root.getError()));
  return R;
}

/// Julia 1.6 writes `@f(T* sret %0`, where LLVM now wants `sret(T)`.
static std::string addSRetType(StringRef Define) {
  size_t Attribute = Define.find(" sret ");
  size_t Star = Define.take_front(Attribute).rfind('*');
  size_t Open = Define.take_front(Star).find('(', Define.find('@'));
  if (Attribute == StringRef::npos || Star == StringRef::npos ||
      Open == StringRef::npos)
    return Define.str();
  return (Define.take_front(Attribute) + " sret(" +
          Define.slice(Open + 1, Star) + ")" + Define.substr(Attribute + 5))
      .str();
}

Expected<llvm::Function *> parseDefine(StringRef Define, llvm::Module &M) {
  std::string Text = addSRetType(Define.take_front(Define.rfind(')') + 1));
  if (findExcessNesting(Text, Syntax::IR, MaxTypeDepth + 2))
    return failure("'define' is nested more than {0} deep", MaxTypeDepth);
  Text += " { unreachable }";
  llvm::SMDiagnostic Problem;
  if (parseAssemblyInto(llvm::MemoryBufferRef(Text, "define"), &M, nullptr,
                        Problem))
    return failure("'define' is not the first line of a function: {0}",
                   Problem.getMessage());
  if (M.size() != 1)
    return failure("'define' must name one function");
  M.begin()->deleteBody();
  return &*M.begin();
}

Expected<ArgumentMap> classifyRecord(const Record &R) {
  if (R.Define.empty())
    return classifyArguments(R.Sig);
  llvm::LLVMContext Context;
  llvm::Module M("define", Context);
  Expected<llvm::Function *> F = parseDefine(R.Define, M);
  if (!F)
    return F.takeError();
  return classifyArguments(R.Sig, {.Lowered = *F});
}

json::Value toJSON(const ArgumentMap &Map) {
  json::Array Parameters;
  for (const Parameter &P : Map.Parameters)
    Parameters.push_back(
        json::Object{{"role", getName(P.Is)}, {"arg", P.Argument}});
  return json::Object{{"convention", getName(Map.Is)},
                      {"params", std::move(Parameters)}};
}

} // namespace abismith::julia
