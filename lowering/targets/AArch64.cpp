// AAPCS64: sections 5.10.5 "Homogeneous Aggregates", 6.8.2 "Parameter passing
// rules" and 6.9 "Result return".

#include "lowering/abi/Layout.h"
#include "lowering/abi/Placement.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith {

/// Of x0 to x7, and of v0 to v7.
constexpr unsigned NumRegisters = 8;

static bool isShortVector(const AbiType &T) {
  return T.Is == AbiType::Vector && (T.Size == 8 || T.Size == 16);
}

static const AbiType *getInnermostElement(const AbiType *T) {
  return T->Is == AbiType::Array ? getInnermostElement(T->Element) : T;
}

namespace {

class AAPCSClassifier {
public:
  explicit AAPCSClassifier(LLVMContext &Context) : Context(Context) {}

  Passing classifyResult(ValueType Value) {
    const AbiType &T = *Value.Abi;
    if (T.Is == AbiType::Void)
      return Passing::ignore();
    if (T.has(AbiType::Pinned))
      return passByAddress(T);
    if (isScalar(T))
      return T.Size > 16 && T.Is != AbiType::Atomic ? passByAddress(T)
                                                    : passUnchanged(Value);
    if (T.IsEmpty || T.Size == 0)
      return Passing::ignore();
    if (getFundamentalType(T))
      return passUnchanged(Value);
    if (T.Size > 16)
      return passByAddress(T);
    if (T.Size <= 8)
      return Passing::direct(Type::getIntNTy(Context, T.Size * 8));
    return inGeneralRegisters(T, T.Alignment, Type::getInt64Ty(Context));
  }

  Passing classifyArgument(ValueType Declared) {
    ValueType Value = getPassedType(Declared);
    const AbiType &T = *Value.Abi;
    if (T.has(AbiType::Pinned))
      return passByAddress(T);
    if (T.Is == AbiType::Vector)
      return classifyVector(Value);
    if (isScalar(T))
      return T.Is == AbiType::BitInt && T.Size > 16 ? passByAddress(T)
                                                    : passUnchanged(Declared);
    // An empty C++ class has a byte, and takes a register as in GCC.
    if (T.Size == 0 || (T.IsEmpty && !T.has(AbiType::CXX)))
      return Passing::ignore();

    Align Natural = T.NaturalAlignment.value_or(T.Alignment);
    if (const AbiType *Fundamental = getFundamentalType(T)) { // B.3, C.2
      Passing How = Passing::direct(ArrayType::get(getMemberType(*Fundamental),
                                                   T.Size / Fundamental->Size));
      How.Alignment = Align(Natural >= 16 ? 16 : 8); // C.4
      return How;
    }
    if (T.Size > 16) // B.4
      return passByAddress(T);
    Type *Word = Type::getInt64Ty(Context);
    if (holdsOnlyPointers(T))
      Word = PointerType::getUnqual(Context);
    return inGeneralRegisters(T, Natural, Word);
  }

private:
  /// B.5 rounds the size up to whole registers. An `i128` starts at an even
  /// one, as C.10 asks.
  Passing inGeneralRegisters(const AbiType &T, Align Alignment, Type *Word) {
    if (Alignment >= 16)
      return Passing::direct(Type::getInt128Ty(Context));
    return Passing::direct(T.Size <= 8 ? Word : ArrayType::get(Word, 2));
  }

  /// The standard has only short vectors. Clang makes others into integers.
  Passing classifyVector(ValueType Value) {
    const AbiType &T = *Value.Abi;
    if (T.Size > 16)
      return passByAddress(T);
    Type *Int32 = Type::getInt32Ty(Context);
    if (!isShortVector(T))
      return Passing::direct(Int32);
    if (!isPowerOf2_64(T.Count) || (T.Size == 16 && T.Count == 1))
      return Passing::direct(FixedVectorType::get(Int32, T.Size / 4));
    return passUnchanged(Value);
  }

  /// A vector of three elements is a member as the vector of four.
  Type *getMemberType(const AbiType &Fundamental) {
    if (Fundamental.Is != AbiType::Vector)
      return getScalarType(Fundamental, Context);
    return FixedVectorType::get(
        getScalarType(*Fundamental.Element, Context),
        std::max<uint64_t>(Fundamental.Size / Fundamental.Element->Size, 1));
  }

  /// If \p T is one to four floats or short vectors of one size, and no
  /// padding, the first of them. Otherwise null.
  const AbiType *getFundamentalType(const AbiType &T) {
    if (T.isFloatingPoint() || isShortVector(T))
      return &T;
    if (T.Size == 0 || T.Size > 64 || T.has(AbiType::Flexible))
      return nullptr;
    if (auto Found = Fundamentals.find(&T); Found != Fundamentals.end())
      return Found->second;
    const AbiType *First = nullptr;
    if (T.Is == AbiType::Record)
      First = getCommonType(T);
    else if (T.Is == AbiType::Array || T.Is == AbiType::Complex)
      First = getFundamentalType(*T.Element);
    return Fundamentals[&T] =
               First && T.Size <= 4 * First->Size ? First : nullptr;
  }

  const AbiType *getCommonType(const AbiType &Record) {
    const AbiType *First = nullptr;
    uint64_t Covered = 0;
    for (const Member &M : Record.Members) {
      // Departure: an array of no elements spoils the aggregate.
      for (const AbiType *A = M.Type; A->Is == AbiType::Array; A = A->Element)
        if (A->Count == 0)
          return nullptr;
      if (getInnermostElement(M.Type)->IsEmpty ||
          (M.isBitField() && M.BitWidth == 0))
        continue;
      const AbiType *Next = getFundamentalType(*M.Type);
      if (!First)
        First = Next;
      // Departure: __bf16 and _Float16 count as one type.
      if (!Next || Next->Size != First->Size ||
          Next->isFloatingPoint() != First->isFloatingPoint())
        return nullptr;
      Covered = Record.has(AbiType::Union) ? std::max(Covered, M.Type->Size)
                                           : Covered + M.Type->Size;
    }
    return Covered == Record.Size ? First : nullptr;
  }

  /// Clang keeps such a record's words as pointers, for alias analysis.
  bool holdsOnlyPointers(const AbiType &T) {
    if (T.Is != AbiType::Record || T.IsEmpty)
      return false;
    if (auto Found = OnlyPointers.find(&T); Found != OnlyPointers.end())
      return Found->second;
    bool Only = all_of(T.Members, [&](const Member &M) {
      const AbiType &Inner = *getInnermostElement(M.Type);
      return Inner.Is == AbiType::Pointer || holdsOnlyPointers(Inner);
    });
    return OnlyPointers[&T] = Only;
  }

  LLVMContext &Context;
  SmallDenseMap<const AbiType *, const AbiType *, 8> Fundamentals;
  SmallDenseMap<const AbiType *, bool, 8> OnlyPointers;
};

/// Stage C, as LLVM's back end applies it to lowered types.
class AAPCSAssigner final : public RegisterAssigner {
public:
  explicit AAPCSAssigner(const DataLayout &Layout) : Layout(Layout) {}

  bool placeResult(ArrayRef<Piece> Leaves, Locations &Out) override {
    AAPCSAssigner AsArguments(Layout);
    for (Piece Leaf : Leaves)
      AsArguments.placeParameter(Leaf, {}, Out);
    return true;
  }

  Location placeHiddenPointer() override { return {0, 8, "x8"}; }

  void placeParameter(Piece Parameter, const Passing &How,
                      Locations &Out) override {
    SmallVector<Piece, 4> Leaves =
        getLeaves(Parameter.Type, Parameter.Offset, Layout);
    if (Leaves.empty())
      return;
    Type *Member = Leaves.front().Type;
    uint64_t MemberSize = Layout.getTypeStoreSize(Member);
    uint64_t Size = MemberSize * Leaves.size();
    bool IsGeneral = Member->isIntOrPtrTy();
    uint64_t Step = IsGeneral ? 8 : MemberSize;
    unsigned &Next = IsGeneral ? NextGeneral : NextVector;
    if (IsGeneral && MemberSize > 8) // C.10
      Next = alignTo(Next, 2);

    if (Next + divideCeil(Size, Step) > NumRegisters) {
      Next = NumRegisters; // C.3, C.13
      Align Alignment = How.isDirect() && How.Alignment
                            ? *How.Alignment
                            : Align(MemberSize > 8 ? 16 : 8);
      Out.push_back(takeStack(Parameter.Offset, Size, Alignment));
      return;
    }
    for (uint64_t At = 0; At < Size; At += Step) // C.1, C.2, C.9, C.11, C.12
      Out.push_back({Parameter.Offset + At, std::min(Step, Size - At),
                     (IsGeneral ? "x" : "v") + std::to_string(Next++)});
  }

private:
  const DataLayout &Layout;
  unsigned NextGeneral = 0;
  unsigned NextVector = 0;
};

class AArch64Target final : public Target {
public:
  Expected<Classification> classify(const Signature &Sig,
                                    const DataLayout &) const override {
    if (is_contained(
            {CallingConv::Win64, CallingConv::Swift, CallingConv::SwiftTail},
            Sig.Convention))
      return unknownConvention("rules", Sig.Convention);
    AAPCSClassifier Classifier(Sig.Result.IR->getContext());
    Classification Classes{Classifier.classifyResult(Sig.Result)};
    for (ValueType Argument : Sig.Arguments)
      Classes.Arguments.push_back(Classifier.classifyArgument(Argument));
    return Classes;
  }

  Expected<Placement> place(const Signature &Sig, const Classification &Classes,
                            const DataLayout &Layout) const override {
    if (!is_contained({CallingConv::C, CallingConv::AArch64_VectorCall,
                       CallingConv::PreserveMost, CallingConv::PreserveAll},
                      Sig.Convention))
      return unknownConvention("registers", Sig.Convention);
    return AAPCSAssigner(Layout).run(Sig, Classes, Layout);
  }
};

} // namespace

const Target &getAArch64Target() {
  static const AArch64Target Instance;
  return Instance;
}

} // namespace abismith
