#include "lowering/ValueForm.h"
#include "lowering/metadata/Words.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace abismith {

static Metadata *getNumber(LLVMContext &Context, uint64_t N) {
  return ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt64Ty(Context), N));
}

static const TypeWord &getWord(const AbiType &T) {
  return *find_if(TypeWords, [&](const TypeWord &W) {
    if (T.Is == AbiType::Integer &&
        (W.Size != T.Size || W.Character != T.Character))
      return false;
    return W.Is == T.Is && (W.Signed == T.Signed || (T.Is != AbiType::Integer &&
                                                     T.Is != AbiType::BitInt));
  });
}

static std::string getHeading(const AbiType &T) {
  std::string Heading = getWord(T).Word.str();
  for (auto [Bit, Word] : enumerate(FlagWords))
    if (T.Flags & (1U << Bit))
      Heading += (" " + Word).str();
  if (T.NaturalAlignment)
    Heading += (" " + NaturalPrefix + Twine(T.NaturalAlignment->value())).str();
  return Heading;
}

Metadata *SignatureWriter::encode(const AbiType *T) {
  if (!T)
    return nullptr;
  if (Metadata *Known = Encoded.lookup(T))
    return Known;

  LLVMContext &Context = M.getContext();
  MDString *Heading = MDString::get(Context, getHeading(*T));
  const TypeWord &Word = getWord(*T);
  if (Word.standsAlone() && T->Size == Word.Size &&
      T->Alignment == MaybeAlign(Word.Size).valueOrOne())
    return Encoded[T] = Heading;

  SmallVector<Metadata *> Operands = {Heading, getNumber(Context, T->Size),
                                      getNumber(Context, T->Alignment.value())};
  if (hasCount(T->Is))
    Operands.push_back(getNumber(Context, T->Count));
  if (hasElement(T->Is))
    Operands.push_back(encode(T->Element));
  for (const Member &Part : T->Members) {
    SmallVector<Metadata *, 4> Fields = {
        MDString::get(Context, MemberWords[Part.Is]),
        getNumber(Context, Part.BitOffset / (Part.isBitField() ? 1 : 8)),
        encode(Part.Type)};
    if (Part.isBitField())
      Fields.push_back(getNumber(Context, Part.BitWidth));
    Operands.push_back(MDNode::get(Context, Fields));
  }
  return Encoded[T] = MDNode::get(Context, Operands);
}

MDNode *SignatureWriter::encode(const Signature &Sig) {
  SmallVector<Metadata *, 12> Operands = {encode(Sig.Result.Abi)};
  for (ValueType Argument : Sig.Arguments)
    Operands.push_back(encode(Argument.Abi));
  Operands.push_back(getNumber(M.getContext(), Sig.VectorBytes));
  return MDNode::get(M.getContext(), Operands);
}

void SignatureWriter::write(Function &F, const Signature &Sig) {
  F.setMetadata(SignatureMetadata, encode(Sig));
}

void SignatureWriter::write(CallBase &Call, const Signature &Sig) {
  Call.setMetadata(SignatureMetadata, encode(Sig));
}

} // namespace abismith
