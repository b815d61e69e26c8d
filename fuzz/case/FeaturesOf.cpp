// Which features a case has.
#include "fuzz/case/Features.h"
#include "fuzz/case/Layout.h"
#include "fuzz/case/Traits.h"

using namespace llvm;

namespace abismith::model {

namespace {
class FeatureFinder {
public:
  explicit FeatureFinder(const Case &C) : C(C) {}
  FeatureSet find();

private:
  void note(std::optional<Feature> F, bool If = true) {
    if (F)
      Found.add(*F, If);
  }
  void element(const Type &T);
  void member(const Member &M);
  void record(const Type &T);
  void classParts(const Type &T);
  void slot(const Type &T, bool IsResult);
  void takeRegisters(const Footprint &F, bool Trivial, bool IsResult);
  void plans();

  const Case &C;
  FeatureSet Found;
  unsigned Integers = 0, Floats = 0, StackWords = 0;
};
} // namespace

void FeatureFinder::element(const Type &T) {
  note(featureOf(T.Element));
  note(Feature::HugeBitInt, isBitInt(T.Element) && T.Count > 128);
  note(Feature::Enum, T.Is == Kind::Enum);
  note(Feature::ScopedEnum, T.Is == Kind::ScopedEnum);
  note(Feature::Complex, T.Is == Kind::Complex);
  note(Feature::ComplexInteger, T.Is == Kind::Complex && isInteger(T.Element));
  if (T.Is != Kind::Vector)
    return;
  unsigned Size = T.Count * sizeOf(T.Element, C.Target);
  note(Feature::Vector);
  note(Feature::OneLaneVector, T.Count == 1);
  note(Feature::SmallVector, Size < 8);
  note(Feature::Vector8, Size == 8);
  note(Feature::WideVector, Size > 16);
  note(Feature::Vector64, Size == 64);
}

void FeatureFinder::member(const Member &M) {
  bool Unnamed = M.As == Role::UnnamedBitField;
  note(Feature::Nested, M.Ty.isRecord());
  note(M.Count ? Feature::Array : Feature::ZeroLengthArray,
       M.As == Role::Array);
  note(Feature::ZeroSizeElements,
       M.As == Role::Array && M.Ty.isRecord() &&
           footprintOf(M.Ty, C.Target, C.Lang).Size == 0);
  note(Feature::FlexibleArray, M.As == Role::FlexibleArray);
  note(Feature::BitField, M.As == Role::BitField);
  note(M.Count ? Feature::UnnamedBitField : Feature::ZeroWidthBitField,
       Unnamed);
  note(Feature::OversizedBitField,
       M.isBitField() && M.Count > widthOf(M.Ty, C.Target));
  note(Feature::Base, M.isBase());
  note(Feature::VirtualBase, M.As == Role::VirtualBase);
  note(Feature::ConstMember, M.Const);
  note(Feature::VolatileMember, M.Volatile);
  note(Feature::MutableMember, M.Mutable);
  note(Feature::Atomic, M.Atomic);
  note(Feature::NoUniqueAddress, M.NoUniqueAddress);
  note(Feature::DefaultInitialiser, M.Initialised);
  note(Feature::Packed, M.Packed);
  note(Feature::Aligned, M.Align);
}

void FeatureFinder::classParts(const Type &T) {
  const ClassParts &P = T.Class;
  for (Form F : {P.DefaultConstructor, P.CopyConstructor, P.MoveConstructor,
                 P.CopyAssignment, P.MoveAssignment, P.Destructor}) {
    note(Feature::Deleted, F == Form::Deleted);
    note(Feature::Constrained, F == Form::Constrained);
    note(Feature::Defaulted,
         F == Form::Defaulted || F == Form::DefaultedNonConst);
    note(Feature::NonConstCopy, F >= Form::UserNonConst);
  }

  bool NonTrivial = isUserWritten(P.CopyConstructor) ||
                    P.MoveConstructor == Form::User ||
                    P.Destructor == Form::User;
  // Such a class with no values has no other way in, so that tells nothing.
  note(Feature::Constructor,
       P.Constructor || (P.DefaultConstructor == Form::User &&
                         !(NonTrivial && valueCount(T) == 0)));
  note(Feature::ConstrainedDestructor, P.Destructor == Form::Constrained);
  note(Feature::TemplateConstructor, P.Generic != Template::None);
  note(Feature::UserCopy, isUserWritten(P.CopyConstructor));
  note(Feature::UserMove, P.MoveConstructor == Form::User);
  note(Feature::UserAssignment,
       P.CopyAssignment == Form::User || P.MoveAssignment == Form::User);
  note(Feature::UserDestructor, P.Destructor == Form::User);
  note(Feature::NonTrivial, NonTrivial);
  note(Feature::Polymorphic, P.Polymorphic);
  note(Feature::SelfPointer, P.SelfPointer);
  note(Feature::TrivialABI, P.TrivialABI);
}

static bool isAwkwardPart(const Type &Record, const Member &M, Dialect Lang) {
  if (!M.Ty.isRecord() || Record.Class.CopyConstructor != Form::Implicit ||
      Record.Class.MoveConstructor != Form::Implicit)
    return false;
  return M.Volatile || (M.Mutable && M.Ty.Class.Generic != Template::None) ||
         (!traitsOf(M.Ty, Lang).Copyable && !traitsOf(Record, Lang).Movable);
}

/// A member that is more aligned than the live one stands for the whole union,
/// so what follows it is padding too.
static bool hasHole(const Type &Union, const Case &C) {
  Footprint Live;
  SmallVector<Footprint> Others;
  for (const Member &M : Union.Members) {
    Footprint F = footprintOf(structOf({M}), C.Target, C.Lang);
    if (F.Size > 16)
      return false;
    (isLive(Union, M) ? Live : Others.emplace_back()) = F;
  }
  return any_of(Others, [&](const Footprint &F) {
    bool StandsForAll =
        F.Align > Live.Align || F.NaturalAlign > Live.NaturalAlign;
    unsigned End = StandsForAll ? alignTo(F.Size, 8) : F.Size;
    return Live.FloatBytes & maskTrailingOnes<uint64_t>(End) &
           ~(F.IntegerBytes | F.FloatBytes);
  });
}

/// Whether anything follows a record's tail padding, at any depth.
static bool hasMoreAfterPadding(ArrayRef<Member> Members, const Case &C) {
  return any_of(Members, [&](const Member &M) {
    if (!M.Ty.isRecord())
      return false;
    Footprint F = footprintOf(M.Ty, C.Target, C.Lang);
    uint64_t Data = F.IntegerBytes | F.FloatBytes;
    bool IsPadded = Data && unsigned(bit_width(Data)) < F.Size;
    return (IsPadded && (&M != &Members.back() || M.copies() > 1)) ||
           hasMoreAfterPadding(M.Ty.Members, C);
  });
}

static bool isPaddedAfterOverlap(const Type &Record, const Case &C) {
  auto Later = ArrayRef(Record.Members).drop_until([](const Member &M) {
    return M.NoUniqueAddress && valueCount(M.Ty);
  });
  return !Later.empty() && hasMoreAfterPadding(Later.drop_front(), C);
}

void FeatureFinder::record(const Type &T) {
  note(T.Is == Kind::Union ? Feature::Union : Feature::Struct);
  note(Feature::UnionHole, T.Is == Kind::Union && hasHole(T, C));
  note(Feature::PaddedAfterOverlap, isPaddedAfterOverlap(T, C));
  note(Feature::Empty, T.Members.empty() && T.Class == ClassParts());
  note(Feature::Packed, T.Packed || T.Pack);
  note(Feature::PragmaPack, T.Pack);
  note(Feature::Aligned, T.Align);
  for (const Member &M : T.Members)
    member(M);
  if (T.Class != ClassParts())
    classParts(T);
  if (C.Lang != Dialect::C)
    for (const Member &M : T.Members) {
      note(Feature::AwkwardPart, isAwkwardPart(T, M, C.Lang));
      bool Forbids =
          M.As == Role::VirtualBase ||
          (!M.Ty.Class.TrivialABI && !traitsOf(M.Ty, C.Lang).Trivial);
      note(Feature::IgnoredTrivialABI, T.Class.TrivialABI && Forbids);
    }
}

/// Counts registers as System V would on x86-64, which is near enough on the
/// other targets that pass arguments in registers.
void FeatureFinder::takeRegisters(const Footprint &F, bool Trivial,
                                  bool IsResult) {
  bool IsX86 = C.Target == Arch::X86_64;
  unsigned NeedIntegers = 0, NeedFloats = 0;
  if (!Trivial || F.Size > 16) {
    NeedIntegers = IsResult ? C.Target != Arch::AArch64 : !Trivial || !IsX86;
  } else if (!IsResult) {
    for (unsigned Shift : {0, 8}) {
      bool Integer = F.IntegerBytes >> Shift & 0xff;
      NeedIntegers += Integer;
      NeedFloats += !Integer && F.FloatBytes >> Shift & 0xff;
    }
    // AAPCS64 gives each member of a homogeneous aggregate a register.
    if (C.Target == Arch::AArch64 && NeedFloats && !NeedIntegers)
      NeedFloats = std::min(F.Size / F.NaturalAlign, 4u);
  }
  Integers += NeedIntegers;
  Floats += NeedFloats;
  if (C.Target == Arch::I686)
    return;
  unsigned Available = IsX86 ? 6 : 8;
  note(Feature::IntegerRegistersUsedUp, Integers > Available);
  note(Feature::FloatRegistersUsedUp, Floats > 8);
  note(Feature::OneRegisterShort,
       NeedIntegers == 2 && Integers == Available + 1);
  bool OnStack = (NeedIntegers && Integers > Available) ||
                 (NeedFloats && Floats > 8) ||
                 (IsX86 && Trivial && F.Size > 16);
  if (OnStack && !IsResult) {
    note(Feature::StackGap, F.NaturalAlign > 8 && StackWords % 2);
    StackWords = alignTo(StackWords, F.NaturalAlign > 8 ? 2 : 1) +
                 (Trivial ? divideCeil(F.Size, 8) : 1);
  }
}

void FeatureFinder::slot(const Type &T, bool IsResult) {
  if (T.isVoid())
    return;
  eachType(T, [&](const Type &Part) {
    if (Part.isRecord())
      return record(Part);
    if (!Part.isString())
      return element(Part);
    note(Part.Is == Kind::StdString ? Feature::StdString
                                    : Feature::SmallString);
    note(Feature::NonTrivial);
  });
  note(IsResult ? Feature::Returns : Feature::Arguments);
  note(Feature::NarrowInteger, isNarrow(T));
  note(Feature::BareVector, T.Is == Kind::Vector);
  note(Feature::VectorResult, T.Is == Kind::Vector && IsResult);

  Footprint F = footprintOf(T, C.Target, C.Lang);
  Traits Can = C.Lang == Dialect::C ? Traits() : traitsOf(T, C.Lang);
  takeRegisters(F, Can.Trivial, IsResult);
  if (!T.isRecord())
    return;
  bool Small = F.Size <= 16;
  note(IsResult ? Feature::RecordResult : Feature::RecordArgument);
  note(Feature::MoveOnly, Can.Movable && !Can.Copyable);
  note(Feature::Immovable, !Can.Movable && !Can.Copyable);
  note(Feature::OneWord, F.Size <= 8);
  note(Feature::TwoWords, F.Size > 8 && Small);
  note(Feature::Large, !Small);
  note(Feature::OddSize, Small && F.Size && !isPowerOf2_32(F.Size));
  note(Feature::AllFloating, F.FloatBytes && !F.IntegerBytes);
  note(Feature::Mixed, Small && F.FloatBytes && F.IntegerBytes);
  for (unsigned Shift : {0, 8})
    note(Feature::HalfAfterGap, Small &&
                                    (F.FloatBytes >> Shift & 0xf0) == 0xc0 &&
                                    !(F.IntegerBytes >> Shift & 0xff));
  note(Feature::Misaligned, F.Misaligned);
  note(Feature::Padding, Small && F.Padded);
}

void FeatureFinder::plans() {
  const CalleePlan &Callee = C.Callee;
  const CallerPlan &Caller = C.Caller;
  if (!C.Result.isVoid()) {
    note(featureOf(Callee.Makes));
    note(featureOf(Caller.Into));
  }
  note(featureOf(Callee.Through));
  note(featureOf(Callee.Leaves));
  note(Feature::OtherPath, Callee.OtherPath);
  note(Feature::Caught, Callee.Caught);
  note(Feature::Publish, Callee.Publish);
  note(Feature::Scribble, Callee.Scribble);
  note(featureOf(Caller.Seen));
  note(Feature::Assignment, isAssignment(Caller.Into));
  note(Feature::Looped, Caller.Looped);
  note(Feature::Reread, Caller.Reread);
}

FeatureSet FeatureFinder::find() {
  note(C.Lang == Dialect::C ? Feature::C : Feature::CXX);
  note(Feature::CXX20, C.Lang == Dialect::CXX20);
  note(featureOf(C.Via));
  note(Feature::Variadic, C.isVariadic());
  note(Feature::Pure, C.Promise != Purity::None);
  note(Feature::TargetAVX, C.TargetAVX);
  note(Feature::Tabled, C.Tabled);
  slot(C.Result, true);
  for (const Argument &A : C.Arguments) {
    slot(A.Ty, false);
    note(featureOf(A.From));
  }
  plans();
  return Found;
}

} // namespace abismith::model

abismith::FeatureSet abismith::featuresOf(const Case &C) {
  return model::FeatureFinder(C).find();
}
