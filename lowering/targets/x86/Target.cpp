// System V x86-64 psABI, section 3.2.3, "Passing" and "Returning of Values".

#include "lowering/abi/Layout.h"
#include "lowering/abi/Placement.h"
#include "lowering/targets/x86/Coercion.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace abismith {
namespace x86 {

constexpr StringLiteral ArgumentRegisters[] = {"rdi", "rsi", "rdx",
                                               "rcx", "r8",  "r9"};
constexpr StringLiteral ResultRegisters[] = {"rax", "rdx", "rcx"};
constexpr unsigned NumSSERegisters = 8;

/// A value that the back end places by its own LLVM type.
static Passing asItStands(ValueType Value) {
  if (isPromotable(*Value.Abi))
    return Passing::extend(getScalarType(*Value.Abi, Value.IR->getContext()),
                           Value.Abi->Signed);
  return passUnchanged(Value);
}

static bool needsNoClass(const AbiType &T) {
  return T.Is == AbiType::Opaque || isPromotable(T);
}

namespace {

/// Classifies the values of one signature in order, counting registers.
class SysVClassifier {
public:
  SysVClassifier(unsigned VectorBytes, const DataLayout &Layout)
      : VectorBytes(VectorBytes), Layout(Layout) {}

  Passing classifyResult(ValueType Value) {
    const AbiType &T = *Value.Abi;
    if (needsNoClass(T))
      return asItStands(Value);
    Eightbytes Classes = classifyEightbytes(T, VectorBytes);
    if (Classes.Low != Class::Memory)
      return coerce(Value, Classes, Layout);
    // Departure: a vector of class MEMORY comes back in registers.
    if (isScalar(T) && T.Is != AbiType::BitInt)
      return asItStands(Value);
    // Rule 2: the address is a hidden first argument.
    --FreeInteger;
    return passByAddress(T);
  }

  Passing classifyArgument(ValueType Declared, bool IsNamed) {
    // A non-trivial object is replaced by a pointer of class INTEGER.
    if (Declared.Abi->has(AbiType::Pinned)) {
      take(1, 0);
      return passByAddress(*Declared.Abi);
    }
    ValueType Value = getPassedType(Declared);

    Eightbytes Classes = classifyEightbytes(*Value.Abi, VectorBytes, IsNamed);
    if (is_contained({Class::Memory, Class::X87, Class::ComplexX87},
                     Classes.Low)) // Rules 1 and 5
      return onStack(Value);

    Passing How = needsNoClass(*Value.Abi) ? asItStands(Value)
                                           : coerce(Value, Classes, Layout);
    bool IsWide =
        How.isDirect() && How.Offset == 0 && How.Coerced->isIntegerTy(128);
    // Rules 2 to 4. Without a register for each eightbyte, none is taken.
    if (!take(IsWide ? 2 : Classes.count(Class::Integer),
              Classes.count(Class::SSE)))
      return onStack(Declared);
    return How;
  }

private:
  bool take(unsigned Integer, unsigned SSE) {
    if (Integer > FreeInteger || SSE > FreeSSE)
      return false;
    FreeInteger -= Integer;
    FreeSSE -= SSE;
    return true;
  }

  /// Whether the back end puts \p T on the stack unasked when that is due.
  bool isLeftToBackEnd(const AbiType &T) const {
    if (T.Is == AbiType::Vector)
      return T.Size > 8 && T.Size <= VectorBytes && !hasInt128Elements(T);
    return isScalar(T) && T.Is != AbiType::BitInt;
  }

  Passing onStack(ValueType Value) const {
    const AbiType &T = *Value.Abi;
    if (isLeftToBackEnd(T))
      return asItStands(Value);
    // With no integer register left, an integer lands in the same stack slot.
    if (FreeInteger == 0 && T.Size != 0 && T.Size <= 8 && T.Alignment <= 8)
      return Passing::direct(
          Type::getIntNTy(Value.IR->getContext(), T.Size * 8));
    return Passing::indirect(Passing::ByVal, std::max(T.Alignment, Align(8)));
  }

  unsigned VectorBytes;
  const DataLayout &Layout;
  unsigned FreeInteger = std::size(ArgumentRegisters);
  unsigned FreeSSE = NumSSERegisters;
};

/// Figure 3.4, as LLVM's back end applies it to lowered types.
class SysVAssigner final : public RegisterAssigner {
public:
  SysVAssigner(const Signature &Sig, const DataLayout &Layout)
      : VectorBytes(Sig.VectorBytes), Layout(Layout) {}

  bool placeResult(ArrayRef<Piece> Leaves, Locations &Out) override {
    unsigned Integer = 0, SSE = 0, X87 = 0;
    for (Piece Leaf : Leaves) {
      for (Location Part : split(Leaf)) {
        if (Leaf.Type->isX86_FP80Ty())
          Part.Register = "st" + std::to_string(X87++);
        else if (!isInteger(Leaf.Type))
          Part.Register = getSSERegister(SSE++, Part.Size);
        else if (Integer != std::size(ResultRegisters))
          Part.Register = ResultRegisters[Integer++];
        else
          return false;
        Out.push_back(Part);
      }
    }
    return SSE <= 4 && X87 <= 2;
  }

  Location placeHiddenPointer() override {
    return {0, 8, ArgumentRegisters[NextInteger++].str()};
  }

  void placeParameter(Piece Parameter, const Passing &,
                      Locations &Out) override {
    for (Piece Leaf : getLeaves(Parameter.Type, Parameter.Offset, Layout)) {
      SmallVector<Location, 2> Parts = split(Leaf);
      bool Integer = isInteger(Leaf.Type);
      bool Fits =
          Integer ? NextInteger + Parts.size() <= std::size(ArgumentRegisters)
                  : !Leaf.Type->isX86_FP80Ty() &&
                        NextSSE + Parts.size() <= NumSSERegisters;
      if (!Fits) {
        Out.push_back(spill(Leaf));
        continue;
      }
      for (Location &Part : Parts)
        Part.Register = Integer ? ArgumentRegisters[NextInteger++].str()
                                : getSSERegister(NextSSE++, Part.Size);
      append_range(Out, Parts);
    }
  }

private:
  static bool isInteger(Type *T) {
    auto *Vector = dyn_cast<FixedVectorType>(T);
    if (Vector && (Vector->getNumElements() == 1 ||
                   Vector->getElementType()->isIntegerTy(128)))
      T = Vector->getElementType();
    return T->isIntOrPtrTy();
  }

  static std::string getSSERegister(unsigned Number, uint64_t Size) {
    return (Size > 32   ? "zmm"
            : Size > 16 ? "ymm"
                        : "xmm") +
           std::to_string(Number);
  }

  /// Cuts \p Leaf into parts of one register each.
  SmallVector<Location, 2> split(Piece Leaf) const {
    uint64_t Size = Layout.getTypeStoreSize(Leaf.Type);
    uint64_t Step = isInteger(Leaf.Type) ? 8 : VectorBytes;
    SmallVector<Location, 2> Parts;
    for (uint64_t At = 0; At < Size; At += Step)
      Parts.push_back({Leaf.Offset + At, std::min(Step, Size - At)});
    return Parts;
  }

  Location spill(Piece Leaf) {
    uint64_t Size = Layout.getTypeStoreSize(Leaf.Type);
    // A short vector is widened to a whole register first.
    uint64_t Slot = std::max<uint64_t>(PowerOf2Ceil(Size),
                                       Leaf.Type->isVectorTy() ? 16 : 8);
    Location Spilled = takeStack(Leaf.Offset, Slot, Align(Slot));
    Spilled.Size = Size;
    return Spilled;
  }

  unsigned VectorBytes;
  const DataLayout &Layout;
  unsigned NextInteger = 0;
  unsigned NextSSE = 0;
};

class X86Target final : public Target {
public:
  Expected<Classification> classify(const Signature &Sig,
                                    const DataLayout &Layout) const override {
    if (is_contained({CallingConv::Win64, CallingConv::X86_RegCall,
                      CallingConv::Swift, CallingConv::SwiftTail},
                     Sig.Convention))
      return unknownConvention("rules", Sig.Convention);
    SysVClassifier Classifier(Sig.VectorBytes, Layout);
    Classification Classes{Classifier.classifyResult(Sig.Result)};
    for (auto [I, Argument] : enumerate(Sig.Arguments))
      Classes.Arguments.push_back(
          Classifier.classifyArgument(Argument, I < Sig.NumFixed));
    return Classes;
  }

  Expected<Placement> place(const Signature &Sig, const Classification &Classes,
                            const DataLayout &Layout) const override {
    if (!is_contained({CallingConv::C, CallingConv::X86_64_SysV,
                       CallingConv::PreserveMost, CallingConv::PreserveAll},
                      Sig.Convention))
      return unknownConvention("registers", Sig.Convention);
    return SysVAssigner(Sig, Layout).run(Sig, Classes, Layout);
  }
};

} // namespace
} // namespace x86

const Target &getX86Target() {
  static const x86::X86Target Instance;
  return Instance;
}

} // namespace abismith
