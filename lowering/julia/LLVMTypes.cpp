// The LLVM types of the values that Julia passes in registers.

#include "lowering/julia/Signature.h"

#include "llvm/IR/DerivedTypes.h"

using llvm::ArrayType;
using llvm::IntegerType;
using llvm::LLVMContext;
using llvm::PointerType;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::StructType;

namespace abismith::julia {
namespace {

class Converter {
public:
  Converter(const Release &Of, Pointers View, LLVMContext &Context)
      : Of(Of), View(View), Context(Context) {}

  llvm::Type *convert(const Type &T) {
    if (T.isBoxed())
      return pointer(TrackedSpace);
    if (T.isGhost())
      return llvm::Type::getVoidTy(Context);
    return T.Is == Type::Primitive ? convertPrimitive(T) : convertFields(T);
  }

  llvm::Type *pointer(unsigned Space = 0) {
    bool IsJulias = Space == TrackedSpace || Space == DerivedSpace;
    return PointerType::get(Context,
                            IsJulias && View == Pointers::Plain ? 0 : Space);
  }
  llvm::Type *bytes(uint64_t Count) {
    return IntegerType::get(Context, 8 * Count);
  }

private:
  /// Only the floating-point types of Core are not integers.
  llvm::Type *convertPrimitive(const Type &T) {
    StringRef Name = T.Text;
    Name.consume_front("Core.");
    if (T.Holds == Type::Float) {
      if (Name == "Float16")
        return llvm::Type::getHalfTy(Context);
      if (Name == "BFloat16")
        return llvm::Type::getBFloatTy(Context);
      if (Name == "Float32")
        return llvm::Type::getFloatTy(Context);
      if (Name == "Float64")
        return llvm::Type::getDoubleTy(Context);
    }
    if (T.Holds == Type::LLVMPointer) {
      uint16_t Space = 0;
      Name.rsplit(',').second.trim(" }").getAsInteger(10, Space);
      return pointer(Space);
    }
    return T.Holds == Type::Pointer && Of.HasPointerType ? pointer()
                                                         : bytes(T.Size);
  }

  /// An inline union is aligned words, then odd bytes, then its selector.
  void appendUnion(const Type &Union, SmallVector<llvm::Type *> &Elements) {
    uint64_t Word = std::min<uint64_t>(Union.Alignment, 8);
    uint64_t Size = std::min<uint64_t>(Union.BufferSize, 8);
    Elements.append(Size / Word, bytes(Word));
    Elements.append(Size % Word + 1, bytes(1));
  }

  llvm::Type *convertFields(const Type &T) {
    SmallVector<llvm::Type *> Elements;
    bool IsSequence = true;
    for (const Field &F : T.Fields) {
      if (F.IsPointer) {
        Elements.push_back(pointer(TrackedSpace));
      } else if (F.Of->Is == Type::Union) {
        appendUnion(*F.Of, Elements);
        IsSequence = false;
      } else if (F.Of->isUnboxed()) {
        Elements.push_back(convert(*F.Of));
      } else {
        IsSequence = false;
      }
    }
    if (!IsSequence || !llvm::all_equal(Elements))
      return StructType::get(Context, Elements);
    if (T.Is == Type::VecElement && T.Fields.front().Of->Is != Type::Union)
      return Elements.front();
    if (T.Form == Type::Shape::Vector)
      return llvm::FixedVectorType::get(Elements.front(), Elements.size());
    return ArrayType::get(Elements.front(), Elements.size());
  }

  const Release &Of;
  Pointers View;
  LLVMContext &Context;
};

} // namespace

llvm::Type *getParameterType(const Signature &Sig, const Parameter &P,
                             Pointers View, LLVMContext &Context) {
  Converter Types(*Sig.Of, View, Context);
  switch (P.Is) {
  case ParameterRole::ByValue:
    return Types.convert(*Sig.Arguments[*P.Argument]);
  case ParameterRole::ByRef:
    return Types.pointer(DerivedSpace);
  case ParameterRole::Boxed:
  case ParameterRole::JLCallFunction:
    return Types.pointer(TrackedSpace);
  case ParameterRole::JLCallNArgs:
    return Types.bytes(4);
  case ParameterRole::JLCallSParams:
    return Types.pointer(Sig.Of->TracksStaticParameters ? TrackedSpace : 0);
  default:
    return Types.pointer();
  }
}

llvm::Type *getReturnType(const Signature &Sig, Convention Is, Pointers View,
                          LLVMContext &Context) {
  Converter Types(*Sig.Of, View, Context);
  llvm::Type *Box = Types.pointer(TrackedSpace), *Selector = Types.bytes(1);
  const Type &Result = *Sig.Result;
  if (Is != Convention::SpecSig)
    return Box;
  if (Result.BufferSize)
    return StructType::get(Box, Selector);
  if (Result.NeverBoxed)
    return Selector;
  if (!getResultSlots(Result).empty() ||
      (Result.Is == Type::Bottom && Sig.Of->BottomIsVoid))
    return llvm::Type::getVoidTy(Context);
  return Types.convert(Result);
}

} // namespace abismith::julia
