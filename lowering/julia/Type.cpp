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

/// Whether the fields of \p Part lead back to \p Self. A part whose name does
/// not contain Self's was declared earlier, and leads back only through Self's
/// own parameters.
static bool leadsTo(const Type &Self, const Type &Part) {
  if (Part.Is == Type::Recursive)
    return Part.Text == Self.Text;
  return StringRef(Part.Text).contains(Self.Text) &&
         (any_of(Part.Fields,
                 [&](const Field &F) { return leadsTo(Self, *F.Of); }) ||
          any_of(Part.Members,
                 [&](const Type *Member) { return leadsTo(Self, *Member); }));
}

/// Whether Julia takes the layout of \p Family to depend on its parameters. A
/// description does not show this behind an array or an abstract type.
static bool dependsOnParameters(StringRef Family, const Release &Of) {
  if (is_contained({"Vector", "Matrix", "Array", "Memory"}, Family))
    return Of.ArrayParametersRecurse;
  if (Family == "Type" || Family == "Ref" || Family.starts_with("Abstract"))
    return Of.AbstractParametersRecurse;
  return is_contained({"", "Tuple", "NTuple", "Some", "Base.RefValue"}, Family);
}

/// Whether the text of \p Part names \p Self, with any parameters, where a
/// layout depends on it.
static bool names(const Type &Self, const Type &Part, const Release &Of) {
  constexpr StringLiteral Separators = "{}, <:";
  auto [Name, Parameters] = StringRef(Self.Text).split('{');
  if (!StringRef(Part.Text).contains(Name) || Parameters.contains(Name))
    return false;
  SmallVector<StringRef> Families = {""};
  for (StringRef Rest = Part.Text; !Rest.empty();) {
    StringRef Word = Rest.take_front(Rest.find_first_of(Separators));
    if (Word == Name && dependsOnParameters(Families.back(), Of))
      return true;
    Rest = Rest.substr(Word.size());
    if (Rest.starts_with("{"))
      Families.push_back(Word == "Union" ? Families.back() : Word);
    else if (Rest.starts_with("}") && Families.size() > 1)
      Families.pop_back();
    Rest = Rest.substr(1);
  }
  return false;
}

static bool isInline(const Type &T, const Release &Of) {
  if (T.AllocatedInline)
    return *T.AllocatedInline;
  if (T.Mutable)
    return false;
  if (!T.HasPointers)
    return true;
  // The collector reads the pointers of an inline field from a descriptor with
  // 16 bits for each offset, and 15 for each size.
  return !T.MayBeIncomplete && all_of(T.Fields, [&](const Field &F) {
    uint64_t Size = F.IsPointer ? 8 : std::max(F.Of->Size, F.Of->BufferSize);
    return isUInt<16>(F.Offset) && isUInt<15>(Size) &&
           (T.Is == Type::Tuple || !(leadsTo(T, *F.Of) || names(T, *F.Of, Of)));
  });
}

static bool isVector(const Type &T, const Release &Of) {
  const Type &First = *T.Fields.front().Of;
  if (T.Is != Type::Tuple || First.Is != Type::VecElement)
    return false;
  const Type &Lane = *First.Fields.front().Of;
  return Lane.Is == Type::Primitive && isPowerOf2_64(Lane.Size) &&
         (Lane.Size <= 8 || Of.HasWideLanes) &&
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
  return isVector(T, Of) ? Shape::Vector : Shape::Aggregate;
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
