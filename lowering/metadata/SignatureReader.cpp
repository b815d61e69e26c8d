#include "lowering/ValueForm.h"
#include "lowering/metadata/Words.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace abismith {

static Error malformed(const Twine &Why) {
  return createStringError("malformed !" + SignatureMetadata + ": " + Why);
}

static std::optional<uint64_t> asNumber(const Metadata *Node) {
  auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Node);
  return Number ? Number->getValue().tryZExtValue() : std::nullopt;
}

namespace {

/// Takes the operands of a node in order. One that is missing or of the wrong
/// sort reads as empty, and makes the node incomplete.
class Operands {
public:
  explicit Operands(const Metadata *Node) {
    if (const auto *Tuple = dyn_cast_or_null<MDTuple>(Node))
      Rest = Tuple->operands();
  }

  const Metadata *take() {
    Failed |= Rest.empty();
    return Rest.empty() ? nullptr : Rest.consume_front().get();
  }

  StringRef takeString() {
    const auto *String = dyn_cast_or_null<MDString>(take());
    Failed |= !String;
    return String ? String->getString() : "";
  }

  uint64_t takeNumber() {
    std::optional<uint64_t> Number = asNumber(take());
    Failed |= !Number;
    return Number.value_or(0);
  }

  bool empty() const { return Rest.empty(); }
  bool isComplete() const { return !Failed && Rest.empty(); }

private:
  ArrayRef<MDOperand> Rest;
  bool Failed = false;
};

using Decoder = function_ref<Expected<const AbiType *>(const Metadata *)>;

} // namespace

static Error parseFlags(StringRef Words, AbiType &T) {
  for (StringRef Word : split(Words, ' ')) {
    uint64_t Natural = 0;
    if (const auto *Flag = find(FlagWords, Word); Flag != std::end(FlagWords))
      T.Flags |= 1U << (Flag - FlagWords);
    else if (Word.consume_front(NaturalPrefix) &&
             !Word.getAsInteger(10, Natural) && isPowerOf2_64(Natural))
      T.NaturalAlignment = Align(Natural);
    else if (!Word.empty())
      return malformed("'" + Word + "' is not a property of a record");
  }
  return Error::success();
}

/// Sets the kind and flags of \p T from words such as "record c++ pinned".
static Expected<const TypeWord &> parseHeading(StringRef Heading, AbiType &T) {
  auto [Name, Flags] = Heading.split(' ');
  const TypeWord *Word =
      find_if(TypeWords, [&](const TypeWord &W) { return W.Word == Name; });
  if (Word == std::end(TypeWords) ||
      (Word->Is != AbiType::Record && !Flags.empty()))
    return malformed("'" + Heading + "' is not a type");
  T.Is = Word->Is;
  T.Signed = Word->Signed;
  T.Character = Word->Character;
  if (Error E = parseFlags(Flags, T))
    return E;
  return *Word;
}

static Expected<Member> parseMember(const Metadata *Node, Decoder Decode) {
  Operands Ops(Node);
  StringRef Name = Ops.takeString();
  const auto *Word = find(MemberWords, Name);
  if (Word == std::end(MemberWords))
    return malformed("'" + Name + "' is not a kind of member");
  Member Part{static_cast<Member::Kind>(Word - MemberWords)};
  Part.BitOffset =
      SaturatingMultiply<uint64_t>(Ops.takeNumber(), Part.isBitField() ? 1 : 8);
  const Metadata *Type = Ops.take();
  if (Part.isBitField())
    Part.BitWidth = Ops.takeNumber();
  if (!Ops.isComplete())
    return malformed("'" + Name + "' has the wrong operands");
  if (Error E = Decode(Type).moveInto(Part.Type))
    return E;
  return Part;
}

static Expected<AbiType> parseType(const Metadata *Node, Decoder Decode) {
  AbiType T;
  Operands Ops(Node);
  const auto *Alone = dyn_cast_or_null<MDString>(Node);
  Expected<const TypeWord &> Word =
      parseHeading(Alone ? Alone->getString() : Ops.takeString(), T);
  if (!Word)
    return Word.takeError();
  if (Alone && Word->standsAlone()) {
    T.Size = Word->Size;
    T.Alignment = MaybeAlign(T.Size).valueOrOne();
    return T;
  }

  T.Size = Ops.takeNumber();
  uint64_t Alignment = Ops.takeNumber();
  if (hasCount(T.Is))
    T.Count = Ops.takeNumber();
  if (hasElement(T.Is) && !Ops.empty())
    if (Error E = Decode(Ops.take()).moveInto(T.Element))
      return E;
  while (T.Is == AbiType::Record && !Ops.empty())
    if (Error E =
            parseMember(Ops.take(), Decode).moveInto(T.Members.emplace_back()))
      return E;
  if (!Ops.isComplete() || !isPowerOf2_64(Alignment))
    return malformed("'" + Word->Word + "' has the wrong operands");
  T.Alignment = Align(Alignment);
  return T;
}

Expected<const AbiType *> SignatureReader::decode(const Metadata *Node,
                                                  unsigned Depth) {
  if (const AbiType *Known = Decoded.lookup(Node))
    return Known;
  if (Depth > MaxTypeDepth)
    return malformed("a type is nested more than " + Twine(MaxTypeDepth) +
                     " levels deep");
  if (auto *Example = mdconst::dyn_extract_or_null<PoisonValue>(Node))
    return Types.get(Example->getType(), M.getDataLayout());

  Expected<AbiType> Description = parseType(
      Node, [&](const Metadata *Part) { return decode(Part, Depth + 1); });
  if (!Description)
    return Description.takeError();
  Expected<const AbiType *> T = Types.get(std::move(*Description));
  if (T)
    Decoded[Node] = *T;
  return T;
}

/// What a function and a call have in common.
struct SignatureReader::Site {
  const MDNode *Node;
  FunctionType *Type;
  SmallVector<llvm::Type *, 8> Arguments;
  CallingConv::ID Convention;
  AttributeList Attributes;
  /// The function itself, or a call's callee if it is known.
  const Function *Declaration;
  /// The function whose target features count.
  const Function *Host;

  /// Attributes of the result, value 0, or of argument `Value - 1`.
  bool has(unsigned Value, Attribute::AttrKind Kind) const {
    return Attributes.hasAttributeAtIndex(Value, Kind) ||
           (Declaration &&
            Declaration->getAttributes().hasAttributeAtIndex(Value, Kind));
  }
};

static unsigned getVectorBytes(const Function &F) {
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  if (Features.contains("+avx512") || Features.contains("+avx10"))
    return 64;
  return Features.contains("+avx") ? 32 : 16;
}

static bool fits(const AbiType &T, Type *IR, const DataLayout &Layout) {
  if (T.Is == AbiType::Void || IR->isVoidTy())
    return T.Is == AbiType::Void && IR->isVoidTy();
  if (T.Is == AbiType::Opaque)
    return true;
  if (T.Is == AbiType::Array || !IR->isSized() || IR->isScalableTy())
    return false;
  if (IR->isIntegerTy() && T.Is == AbiType::BitInt)
    return IR->isIntegerTy(T.Count);
  return Layout.getTypeAllocSize(IR) == T.Size &&
         (IR->isAggregateType() || T.Is != AbiType::Record);
}

Expected<Signature> SignatureReader::read(const Site &Where) {
  const DataLayout &Layout = M.getDataLayout();
  Signature Sig{.NumFixed = Where.Type->getNumParams(),
                .IsVariadic = Where.Type->isVarArg(),
                .Convention = Where.Convention};
  ArrayRef<MDOperand> Entries;
  if (Where.Node)
    Entries = Where.Node->operands();
  std::optional<uint64_t> VectorBytes =
      Entries.empty() ? std::nullopt : asNumber(Entries.back());
  if (VectorBytes) {
    if (!is_contained({16U, 32U, 64U}, *VectorBytes))
      return malformed("vector registers have 16, 32 or 64 bytes");
    Entries = Entries.drop_back();
  }
  if (Entries.size() > Where.Arguments.size() + 1)
    return malformed("it has more types than the signature");

  auto GetType = [&](unsigned I, Type *IR) -> Expected<const AbiType *> {
    const Metadata *Entry = I < Entries.size() ? Entries[I].get() : nullptr;
    const auto *Word = dyn_cast_or_null<MDString>(Entry);
    bool Pinned = Word && Word->getString() == "pinned";
    if (Entry && !Pinned)
      return decode(Entry, 0);
    if (IR->isPointerTy() && Where.has(I, Attribute::ByVal))
      return Types.get({.Is = AbiType::Opaque});
    Expected<const AbiType *> Bare = Types.get(IR, Layout);
    if (!Bare)
      return Bare;
    if (Pinned)
      return Types.get(
          {.Is = AbiType::Record,
           .Size = (*Bare)->Size,
           .Alignment = (*Bare)->Alignment,
           .Flags = AbiType::CXX | AbiType::Pinned | AbiType::CallerDestroys});
    if (!(*Bare)->Signed || !Where.has(I, Attribute::ZExt))
      return Bare;
    AbiType Unsigned = **Bare;
    Unsigned.Signed = false;
    return Types.get(Unsigned);
  };

  bool HasWideValue = false;
  for (unsigned I = 0; I <= Where.Arguments.size(); ++I) {
    ValueType &Value = I == 0 ? Sig.Result : Sig.Arguments.emplace_back();
    Value.IR = I == 0 ? Where.Type->getReturnType() : Where.Arguments[I - 1];
    if (Error E = GetType(I, Value.IR).moveInto(Value.Abi))
      return E;
    if (I < Entries.size() && !fits(*Value.Abi, Value.IR, Layout))
      return malformed((I == 0 ? Twine("the result") : "argument " + Twine(I)) +
                       " does not fit its LLVM type");
    HasWideValue |= Value.Abi->Size > 16;
  }
  if (VectorBytes)
    Sig.VectorBytes = *VectorBytes;
  else if (HasWideValue)
    Sig.VectorBytes = getVectorBytes(*Where.Host);
  return Sig;
}

Expected<Signature> SignatureReader::read(const Function &F) {
  FunctionType *Type = F.getFunctionType();
  return read(Site{F.getMetadata(SignatureMetadata), Type,
                   SmallVector<llvm::Type *, 8>(Type->params()),
                   F.getCallingConv(), F.getAttributes(), &F, &F});
}

Expected<Signature> SignatureReader::read(const CallBase &Call) {
  Site Where{.Node = Call.getMetadata(SignatureMetadata),
             .Type = Call.getFunctionType(),
             .Convention = Call.getCallingConv(),
             .Attributes = Call.getAttributes(),
             .Declaration = nullptr,
             .Host = Call.getFunction()};
  for (const Value *Argument : Call.args())
    Where.Arguments.push_back(Argument->getType());

  const auto *Callee = dyn_cast<Function>(
      Call.getCalledOperand()->stripPointerCastsAndAliases());
  if (Callee && Callee->getFunctionType() == Where.Type) {
    Where.Declaration = Callee;
    if (!Where.Node)
      Where.Node = Callee->getMetadata(SignatureMetadata);
    if (!Callee->isDeclaration() || Callee->hasFnAttribute("target-features"))
      Where.Host = Callee;
  }
  return read(Where);
}

} // namespace abismith
