#include "lowering/julia/Type.h"

#include "lowering/Failure.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace abismith::julia {

using Shape = Type::Shape;

/// LLVM's limit on the width of an integer, which is also Julia's.
static constexpr uint64_t MaxPrimitiveBytes = 1 << 20;
/// A selector has seven bits.
static constexpr unsigned MaxSelector = 128;

static bool fitsUnionBuffer(const Type &Member) {
  return !Member.isBoxed() && !Member.HasPointers;
}

/// "Main.Node" of "Main.Node{T} where T".
static StringRef getBaseName(const Type &T) {
  return StringRef(T.Text).take_until(
      [](char C) { return C == '{' || C == ' '; });
}

/// Whether the declaration of \p Self names it in \p Part, in a position that
/// the layout of Part may depend on. A part whose name does not contain Self's
/// was declared earlier, and leads back only through Self's own parameters.
static bool refersTo(const Type &Self, const Type &Part) {
  if (Part.Is == Type::Recursive)
    return Part.Text == Self.Text;
  if (Part.Is == Type::Opaque)
    return getBaseName(Part) == getBaseName(Self) &&
           !StringRef(Self.Text).drop_front().contains(getBaseName(Part));
  if (Part.Is == Type::Union)
    return any_of(Part.Members,
                  [&](const Type *Member) { return refersTo(Self, *Member); });
  return StringRef(Part.Text).contains(Self.Text) &&
         any_of(Part.Fields,
                [&](const Field &F) { return refersTo(Self, *F.Of); });
}

static bool isInline(const Type &T, const Release &Of) {
  if (T.AllocatedInline)
    return *T.AllocatedInline;
  if (T.Mutable)
    return false;
  if (!T.HasPointers)
    return true;
  return !T.MayBeIncomplete && all_of(T.Fields, [&](const Field &F) {
    uint64_t Size = F.IsPointer ? 8 : std::max(F.Of->Size, F.Of->BufferSize);
    return isUIntN(Of.FieldOffsetBits, F.Offset) &&
           isUIntN(Of.FieldOffsetBits - 1, Size) &&
           (T.Is == Type::Tuple || !refersTo(T, *F.Of));
  });
}

static bool isVector(const Type &T) {
  const Type &First = *T.Fields.front().Of;
  if (T.Is != Type::Tuple || First.Is != Type::VecElement)
    return false;
  const Type &Lane = *First.Fields.front().Of;
  return Lane.Is == Type::Primitive && isPowerOf2_64(Lane.Size) &&
         all_of(T.Fields,
                [&](const Field &F) { return F.Of->Text == First.Text; });
}

static Shape getShape(const Type &T, const Release &Of) {
  if (!isInline(T, Of))
    return Shape::Boxed;
  if (T.Size == 0)
    return Shape::Ghost;
  const Field &First = T.Fields.front();
  if (T.Is == Type::VecElement && First.Of->Is != Type::Union)
    return First.IsPointer ? Shape::Scalar : First.Of->Form;
  return isVector(T) ? Shape::Vector : Shape::Aggregate;
}

static void layOutFields(Type &T, const Release &Of) {
  for (const Field &F : T.Fields) {
    T.HasPointers |= F.IsPointer || F.Of->HasPointers;
    T.HasData |= !F.IsPointer && (F.Of->HasData || F.Of->Is == Type::Union);
  }
  T.Form = getShape(T, Of);
}

static void layOutUnion(Type &T) {
  unsigned Unboxed = 0;
  for (const Type *Member : T.Members)
    if (fitsUnionBuffer(*Member) && Unboxed < MaxSelector) {
      ++Unboxed;
      T.BufferSize = std::max(T.BufferSize, Member->Size);
      T.Alignment = std::max(T.Alignment, Member->Alignment);
    }
  T.NeverBoxed = Unboxed == T.Members.size();
}

static Error validate(const Description &D) {
  if (!isPowerOf2_64(D.Alignment))
    return failure("{0} has alignment {1}", D.Text, D.Alignment);
  if (D.Is == Type::Primitive && (D.Size == 0 || D.Size > MaxPrimitiveBytes))
    return failure("the primitive type {0} has size {1}", D.Text, D.Size);
  if (D.Is == Type::VecElement && D.Fields.size() != 1)
    return failure("{0} must have one field", D.Text);
  if (D.Is == Type::Union && D.Members.size() < 2)
    return failure("{0} must have at least two members", D.Text);
  if (D.Is != Type::Primitive && !D.Mutable && D.Size && D.Fields.empty())
    return failure("{0} has size {1} but no fields", D.Text, D.Size);
  for (const Field &F : D.Fields)
    if (F.Offset > D.Size || (F.IsPointer ? 8 : F.Of->Size) > D.Size - F.Offset)
      return failure("the field at offset {0} lies outside {1}", F.Offset,
                     D.Text);
  return Error::success();
}

Expected<const Type *> TypeContext::add(Description D) {
  if (Error Invalid = validate(D))
    return Invalid;
  Type &T = Types.emplace_back(Type{std::move(D)});
  switch (T.Is) {
  case Type::Primitive:
    T.Form = Shape::Scalar;
    T.HasData = true;
    break;
  case Type::Struct:
  case Type::Tuple:
  case Type::VecElement:
    layOutFields(T, Of);
    break;
  case Type::Union:
    layOutUnion(T);
    break;
  default:
    break;
  }
  return &T;
}

unsigned getSelector(const Type &Union, const Type &Member) {
  unsigned Selector = 0;
  for (const Type *Candidate : Union.Members)
    if (fitsUnionBuffer(*Candidate) && ++Selector <= MaxSelector &&
        Candidate->Text == Member.Text)
      return Selector;
  return 0;
}

} // namespace abismith::julia
