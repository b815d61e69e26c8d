#include "fuzz/case/Traits.h"

#include "fuzz/case/Layout.h"

using namespace llvm;

namespace abismith::model {

/// What T could do if it declared no special member.
static Traits traitsOfMembers(const Type &T, Dialect Lang) {
  Traits All;
  for (const Member &M : T.Members) {
    Traits Part = traitsOf(M.Ty, Lang);
    // No implicit member function takes a volatile class.
    if (M.Volatile && M.Ty.isRecord() && Lang != Dialect::C)
      Part.Copyable = Part.Movable = Part.Assignable = Part.CopyAssignable =
          Part.Trivial = false;
    if (M.Const) {
      Part.Movable = Part.Copyable;
      Part.Assignable = Part.CopyAssignable = Part.Writable =
          Part.DefaultConstructible = false;
    }
    All.Copyable &= Part.Copyable;
    All.Movable &= Part.Movable;
    All.CopyAssignable &= Part.CopyAssignable;
    All.Assignable &= Part.Assignable;
    All.DefaultConstructible &= Part.DefaultConstructible;
    All.Writable &= Part.Writable;
    All.TriviallyDestructible &= Part.TriviallyDestructible;
    All.Trivial &= Part.Trivial && M.As != Role::VirtualBase;
    All.Plain &= Part.Plain && !M.isBase() && !M.Mutable &&
                 !M.NoUniqueAddress && !M.Initialised;
    All.Pinned |= Part.Pinned;
  }
  return All;
}

static bool declaresConstructor(const ClassParts &P) {
  return P.Constructor || P.Generic != Template::None ||
         P.CopyConstructor != Form::Implicit ||
         P.MoveConstructor != Form::Implicit ||
         P.DefaultConstructor != Form::Implicit;
}

/// Follows [class.copy.ctor] and [class.copy.assign]. A defaulted move that
/// turns out deleted is ignored by overload resolution, so the copy serves.
Traits traitsOf(const Type &T, Dialect Lang) {
  if (T.isString())
    return {.TriviallyDestructible = false,
            .Trivial = false,
            .Plain = false,
            .Memberwise = false};
  const ClassParts &P = T.Class;
  const Traits Parts = traitsOfMembers(T, Lang);
  Traits R = Parts;

  bool ImplicitCopies =
      P.MoveConstructor == Form::Implicit && P.MoveAssignment == Form::Implicit;
  bool ImplicitMoves = ImplicitCopies && P.CopyConstructor == Form::Implicit &&
                       P.CopyAssignment == Form::Implicit &&
                       P.Destructor == Form::Implicit;
  auto Generated = [](Form F, bool Implicitly) {
    return isDefaulted(F) || (F == Form::Implicit && Implicitly);
  };
  bool Copies = Generated(P.CopyConstructor, ImplicitCopies);
  bool Moves = Generated(P.MoveConstructor, ImplicitMoves);

  R.Copyable = P.CopyConstructor == Form::User ||
               (Copies && Parts.Copyable &&
                P.CopyConstructor != Form::DefaultedNonConst);
  R.Movable = P.MoveConstructor == Form::User || (Moves && Parts.Movable) ||
              (R.Copyable && P.MoveConstructor != Form::Deleted);

  // A generated assignment would copy the self-pointer.
  R.CopyAssignable = P.CopyAssignment == Form::User ||
                     (Generated(P.CopyAssignment, ImplicitCopies) &&
                      Parts.CopyAssignable && !P.SelfPointer);
  bool MoveAssigns = Generated(P.MoveAssignment, ImplicitMoves);
  bool FallsBack = P.MoveAssignment != Form::Deleted &&
                   !(MoveAssigns && pointsIntoItself(T));
  R.Assignable = P.MoveAssignment == Form::User ||
                 (MoveAssigns && Parts.Assignable && !P.SelfPointer) ||
                 (R.CopyAssignable && FallsBack);

  bool ImplicitDefault =
      !declaresConstructor(P) && (valueCount(T) == 0 || isAggregate(T, Lang));
  R.DefaultConstructible = P.DefaultConstructor == Form::User ||
                           (Generated(P.DefaultConstructor, ImplicitDefault) &&
                            Parts.DefaultConstructible);

  bool UserCopies = isUserWritten(P.CopyConstructor) ||
                    P.MoveConstructor == Form::User ||
                    P.Generic != Template::None;
  R.Memberwise = (Copies || Moves) && !Parts.Pinned;
  R.Pinned = !R.Memberwise && !UserCopies;
  R.TriviallyDestructible &= P.Destructor != Form::User;
  R.Trivial &= R.Copyable && R.Movable && R.TriviallyDestructible &&
               !UserCopies && !P.Polymorphic &&
               P.CopyAssignment != Form::User && P.MoveAssignment != Form::User;
  R.Plain &= P == ClassParts();
  return R;
}

static bool isDynamic(const Type &T) {
  return T.Class.Polymorphic || any_of(T.Members, [](const Member &M) {
           return M.As == Role::VirtualBase || (M.isBase() && isDynamic(M.Ty));
         });
}

bool isAggregate(const Type &T, Dialect Lang) {
  const ClassParts &P = T.Class;
  if (P.Constructor || P.SelfPointer || P.Generic != Template::None ||
      isDynamic(T))
    return false;
  if (Lang == Dialect::CXX20)
    return !declaresConstructor(P);
  return !isUserWritten(P.CopyConstructor) && P.MoveConstructor != Form::User &&
         P.DefaultConstructor != Form::User;
}

bool isTracked(const Type &T, Dialect Lang) {
  if (T.Class.Destructor != Form::User || isAggregate(T, Lang) ||
      traitsOf(T, Lang).Memberwise)
    return false;
  // Objects of no size, an extension, have no addresses of their own.
  if (footprintOf(T, Arch::X86_64, Lang).Size == 0)
    return false;
  return T.Class.DefaultConstructor == Form::User ||
         (T.Class.DefaultConstructor == Form::Implicit && valueCount(T) > 0);
}

bool isLive(const Type &Record, const Member &M) {
  auto IsNamed = [](const Member &Candidate) {
    return Candidate.As != Role::UnnamedBitField &&
           Candidate.As != Role::FlexibleArray;
  };
  if (Record.Is != Kind::Union || !IsNamed(M))
    return IsNamed(M);
  auto Holder = find_if(Record.Members, std::mem_fn(&Member::Active));
  if (Holder == Record.Members.end())
    Holder = find_if(Record.Members, IsNamed);
  return &*Holder == &M;
}

unsigned valueCount(const Type &T) {
  if (T.Is == Kind::Vector)
    return T.Count;
  if (!T.isRecord())
    return T.Is == Kind::Complex ? 2 : !T.isVoid();
  unsigned Count = 0;
  for (const Member &M : T.Members)
    if (isLive(T, M))
      Count += M.copies() * valueCount(M.Ty);
  return Count;
}

bool pointsIntoItself(const Type &T) {
  return anyType(T, [](const Type &Part) {
    return Part.Class.SelfPointer || Part.isString();
  });
}

bool isConstrained(const Type &T) {
  const ClassParts &P = T.Class;
  return is_contained({P.CopyConstructor, P.MoveConstructor, P.Destructor},
                      Form::Constrained);
}

bool canScribbleOn(const Type &T, Dialect Lang) {
  return T.isRecord() && traitsOf(T, Lang).Assignable;
}

bool hasRole(const Type &T, Role R) {
  return any_of(T.Members, [&](const Member &M) { return M.As == R; });
}

} // namespace abismith::model
