#include "fuzz/case/Normalise.h"

#include "fuzz/case/Layout.h"
#include "fuzz/case/Traits.h"

using namespace llvm;

namespace abismith::model {

static bool isCXX(const Case &C) { return C.Lang != Dialect::C; }

static bool everySlot(const Case &C, bool Traits::*Trait) {
  return !anySlot(C,
                  [&](const Type &T) { return !(traitsOf(T, C.Lang).*Trait); });
}

static bool hasAtomic(const Type &T) {
  return anyMember(T, std::mem_fn(&Member::Atomic));
}

/// Whether T passes through an ellipsis unchanged, and va_arg may name it.
static bool suitsEllipsis(const Type &T, Dialect Lang) {
  Traits Can = traitsOf(T, Lang);
  if (T.Is == Kind::Scalar)
    return !isNarrow(T) && !isBitInt(T.Element) &&
           !is_contained({Scalar::Float, Scalar::Float16, Scalar::BFloat16,
                          Scalar::NullPointer},
                         T.Element);
  return Can.Plain && Can.Trivial && Can.Writable && T.Is != Kind::Enum &&
         T.Is != Kind::ScopedEnum;
}

/// Code that uses the MMX registers must clear them before it uses the x87's,
/// and no compiler does that for a vector that it merely passes.
static void separateMMXFromX87(Case &C) {
  if (C.Target != Arch::I686 || !anySlot(C, [&](const Type &T) {
        return T.Is == Kind::Vector &&
               T.Count * sizeOf(T.Element, C.Target) == 8;
      }))
    return;
  eachSlot(C, [&](Type &Slot) {
    eachType(Slot, [](Type &T) {
      if (isFloating(T.Element))
        T.Element = T.Element == Scalar::Float ? Scalar::Int : Scalar::LongLong;
    });
    normaliseType(Slot, C.Target, C.Lang);
  });
}

static void normaliseSignature(Case &C) {
  if (!isCXX(C) && !isFreeFunction(C.Via))
    C.Via = Call::Direct;
  if (C.Via == Call::Constructor)
    C.Result = {};
  normaliseType(C.Result, C.Target, C.Lang);

  std::vector<Argument> &Args = C.Arguments;
  erase_if(Args, [](const Argument &A) { return A.Ty.isVoid(); });
  if (!C.Result.isVoid() && (C.Callee.Makes == Body::Parameter ||
                             C.Caller.Into == Destination::FedBack)) {
    Args.resize(std::max<size_t>(Args.size(), 1));
    Args[0].Ty = C.Result;
    Args[0].Extra = false;
  }

  bool Extra = false;
  for (Argument &A : Args) {
    normaliseType(A.Ty, C.Target, C.Lang);
    A.Extra = Extra |= A.Extra;
    if (!A.Extra || suitsEllipsis(A.Ty, C.Lang))
      continue;
    makeInert(A.Ty);
    if (!A.Ty.isRecord())
      A.Ty =
          scalarType(isFloating(A.Ty.Element) ? Scalar::Double : Scalar::Int);
    normaliseType(A.Ty, C.Target, C.Lang);
  }
  // va_start has the same demands on the last named parameter.
  auto First = find_if(Args, std::mem_fn(&Argument::Extra));
  if (Extra && (First == Args.begin() || !suitsEllipsis(First[-1].Ty, C.Lang)))
    Args.insert(First, {scalarType(Scalar::Int)});
  Args.resize(std::min<size_t>(Args.size(), MaxArguments));
  separateMMXFromX87(C);

  // Compilers mangle these differently, which is not what is under test.
  bool Unportable = anySlot(C, [](const Type &T) {
    return T.Element >= Scalar::Float16 && T.Element <= Scalar::UBitInt;
  });
  if ((Unportable && !isFreeFunction(C.Via) && C.Via != Call::Lambda) ||
      (C.isVariadic() && (C.Via == Call::Thunk || C.Via == Call::Lambda)))
    C.Via = Call::Direct;
}

static bool allows(const Case &C, const Traits &Can, Destination Into) {
  using enum Destination;
  const Type &T = C.Result;
  bool Embeddable = !hasRole(T, Role::FlexibleArray);
  bool Derivable = isCXX(C) && T.Is == Kind::Struct && Embeddable;
  // The derived class builds the virtual bases, from nothing.
  bool BuildsAsBase = Derivable && Can.Movable &&
                      none_of(T.Members, [&](const model::Member &M) {
                        return M.As == Role::VirtualBase &&
                               !traitsOf(M.Ty, C.Lang).DefaultConstructible;
                      });
  bool Bytes = Can.Plain && Can.Trivial;
  if (isAssignment(Into) && !Can.Assignable)
    return false;
  switch (Into) {
  case Reference:
    return isCXX(C);
  case Copy:
  case Interrupted:
    return Can.Movable;
  case Twin:
  case Diverged:
    return Can.Trivial && Can.Writable && valueCount(T) > 0;
  case OutOfRange:
    return isCXX(C) && Bytes && Embeddable && C.Callee.Leaves == Exit::Throw &&
           !C.Callee.Caught;
  case Member:
  case Element:
  case AssignedMember:
  case AssignedElement:
  case Shifted:
    return Embeddable;
  case Literal:
    return Embeddable && Can.Trivial;
  case Placement:
    return isCXX(C);
  case Static:
    return isCXX(C) && Can.TriviallyDestructible;
  case Global:
    return isCXX(C) && everySlot(C, &Traits::Trivial);
  case Itself:
    return !isCXX(C) && Can.Assignable;
  case Base:
    return BuildsAsBase;
  case Delegate:
    return BuildsAsBase && !isAggregate(T, C.Lang) && !isConstrained(T) &&
           (valueCount(T) > 0 || T.Class.DefaultConstructor != Form::Implicit);
  case Overlap:
    return C.Lang == Dialect::CXX20 && Derivable && Can.Movable;
  case Fresh:
  case AssignedGlobal:
  case Rebuilt:
    return Bytes;
  case PackedMember:
    return Bytes && Embeddable && !hasAtomic(T);
  case AssignedBase:
    return Derivable && isAggregate(structOf({{T, Role::Base}}), C.Lang);
  case Volatile:
    return !isCXX(C) || T.Is == Kind::Scalar;
  case Repeated:
    return Can.CopyAssignable;
  case FedBack:
    return Can.Copyable;
  default:
    return true;
  }
}

static bool allows(const Case &C, const Traits &Can, Body Makes) {
  const Type &T = C.Result;
  switch (Makes) {
  case Body::Prvalue:
    return true;
  case Body::Braced:
    // GCC makes a vector or a complex number from a list only in a declaration.
    return isCXX(C) && T.isRecord() && !anyType(T, [](const Type &Part) {
             return Part.Is == Kind::Vector || Part.Is == Kind::Complex;
           });
  case Body::Converted:
    return isCXX(C) && T.isRecord() && T.Class.Generic == Template::None;
  case Body::Filled:
  case Body::Zeroed:
    return T.isRecord() && Can.Movable && Can.DefaultConstructible &&
           Can.Writable;
  case Body::Conditional:
  case Body::Comma:
    return Can.Copyable && Can.Movable;
  case Body::Branches:
    return Can.Movable && Can.Assignable;
  case Body::Snapshot:
    return Can.Copyable && Can.Movable && Can.Assignable;
  case Body::Wrapped:
    return Can.Movable && T.Is == Kind::Struct && isAggregate(T, C.Lang) &&
           !T.Members.empty() && T.Members[0].As == Role::Field &&
           traitsOf(T.Members[0].Ty, C.Lang).Copyable;
  case Body::Statement:
    return (T.isRecord() || T.isString()) && Can.Movable && Can.Copyable &&
           !hasRole(T, Role::FlexibleArray);
  case Body::Quotient:
    return T.Is == Kind::Complex && isFloating(T.Element) &&
           T.Element != Scalar::Float16;
  default:
    return Can.Movable;
  }
}

static bool allows(const Case &C, const Traits &Can, Relay Through) {
  switch (Through) {
  case Relay::Named:
    return Can.Movable && !C.Result.isVoid();
  case Relay::Recursive:
    return !C.isVariadic() && isFreeFunction(C.Via);
  case Relay::Tail:
    return !C.isVariadic() && isFreeFunction(C.Via) &&
           everySlot(C, &Traits::Trivial);
  default:
    return true;
  }
}

static bool allows(const Case &C, Exit Leaves) {
  auto HoldsTracked = [&](const Type &Slot) {
    return anyType(Slot, [&](const Type &T) { return isTracked(T, C.Lang); });
  };
  Destination Into = C.Caller.Into;
  if (Leaves == Exit::LongJump)
    return isAssignment(Into) && everySlot(C, &Traits::Trivial);
  if (!isCXX(C) || Into == Destination::Global)
    return false;
  switch (Leaves) {
  case Exit::Temporary:
    return C.Callee.Makes == Body::Prvalue;
  case Exit::Constructor:
    return anySlot(C, HoldsTracked);
  case Exit::Destructor:
    // Which destructor runs first must not depend on elision, or on where
    // parameters are destroyed.
    return HoldsTracked(C.Result) && Into <= Destination::Reference &&
           is_contained({Body::Prvalue, Body::Braced}, C.Callee.Makes) &&
           C.Callee.Through != Relay::Named &&
           all_of(C.Arguments, [&](const Argument &A) {
             return traitsOf(A.Ty, C.Lang).TriviallyDestructible;
           });
  default:
    return true;
  }
}

static bool allows(const Case &C, const Argument &A) {
  if (A.From == Source::Literal)
    return true;
  // These calls are outside the function that has the variables.
  if (is_contained({Destination::Global, Destination::Base,
                    Destination::Delegate, Destination::Overlap,
                    Destination::OutParameter, Destination::Twin},
                   C.Caller.Into) ||
      (C.Caller.Into == Destination::FedBack && &A == &C.Arguments[0]))
    return false;
  Traits Can = traitsOf(A.Ty, C.Lang);
  switch (A.From) {
  case Source::Moved:
    return Can.Movable && !Can.Trivial;
  case Source::Result:
    return true;
  case Source::Snapshot:
    return Can.Copyable && Can.Assignable;
  case Source::Dirty:
    return isNarrow(A.Ty) && A.Ty.Element != Scalar::Bool;
  case Source::Guarded:
    return Can.Plain && Can.Trivial && A.Ty.isRecord() && !C.Caller.Looped;
  default:
    return Can.Copyable;
  }
}

static void normaliseCallee(Case &C, const Traits &Can) {
  CalleePlan &P = C.Callee;
  if (C.Result.isVoid() || !allows(C, Can, P.Makes))
    P.Makes = Body::Prvalue;
  P.OtherPath &= is_contained({Body::Candidates, Body::Early, Body::Scopes,
                               Body::Conditional, Body::Branches},
                              P.Makes);
  if (!allows(C, Can, P.Through))
    P.Through = Relay::None;
  if (P.Leaves != Exit::None && !allows(C, P.Leaves))
    P.Leaves = Exit::None;
  P.Fuse = P.Leaves >= Exit::Constructor ? std::min(P.Fuse, MaxFuse) : 0;
  P.Caught &= is_contained(
      {Exit::Throw, Exit::Local, Exit::Temporary, Exit::Constructor}, P.Leaves);
  P.Scribble &=
      P.Makes != Body::Parameter && any_of(C.Arguments, [&](const Argument &A) {
        return canScribbleOn(A.Ty, C.Lang);
      });
}

static void normaliseCaller(Case &C, const Traits &Can) {
  using enum Destination;
  CallerPlan &P = C.Caller;
  if (!is_contained({Assigned, AssignedMember, AssignedElement, Pointee, Late},
                    P.Into))
    P.Seen = Alias::None;
  P.Looped |= P.Seen == Alias::Later;
  if (P.Into == Static || P.Into == Global || C.Callee.Leaves != Exit::None)
    P.Looped = false;
  if (P.Seen == Alias::Later && !P.Looped)
    P.Seen = Alias::Saved;
  P.Reread &= P.Into == Assigned && Can.Trivial;
  // These leave no old value to check.
  if ((P.Into == Fresh || P.Into == Rebuilt) && C.Callee.Leaves != Exit::None)
    P.Into = Assigned;
  for (model::Argument &A : C.Arguments)
    if (!allows(C, A))
      A.From = Source::Literal;
}

/// Whether the callee can judge its arguments and answer by its result alone.
static bool canBePure(const Case &C) {
  CalleePlan Quiet{.Makes = std::min(C.Callee.Makes, Body::Named)};
  return C.Via == Call::Direct && !C.isVariadic() && C.Callee == Quiet &&
         valueCount(C.Result) > 0 && C.Caller.Seen == Alias::None &&
         !is_contained({Destination::Itself, Destination::AssignedGlobal},
                       C.Caller.Into) &&
         everySlot(C, &Traits::Trivial) && !anySlot(C, [](const Type &T) {
           return anyMember(
               T, [](const Member &M) { return M.Volatile || M.Atomic; });
         });
}

/// Whether every function that passes the values can carry an attribute.
static bool canTargetAVX(const Case &C) {
  Destination Into = C.Caller.Into;
  return C.Target == Arch::X86_64 && C.Via == Call::Direct && !C.isVariadic() &&
         C.Callee.Makes != Body::Converted &&
         (Into < Destination::Global || isAssignment(Into));
}

static bool canBeTabled(const Case &C) {
  auto NeedsCode = [](const Type &T) {
    return (T.Is != Kind::Scalar && !T.isRecord() && !T.isVoid()) ||
           T.Element > Scalar::Float128 ||
           any_of(T.Members, [](const Member &M) {
             return M.As == Role::BitField || M.Const || M.Atomic;
           });
  };
  return C.Via == Call::Direct && C.Promise == Purity::None && !C.TargetAVX &&
         C.Callee == CalleePlan() && C.Caller == CallerPlan() &&
         none_of(C.Arguments,
                 [](const Argument &A) {
                   return A.Extra || A.From != Source::Literal;
                 }) &&
         !anySlot(C, [&](const Type &T) {
           Traits Can = traitsOf(T, C.Lang);
           return !Can.Plain || !Can.Trivial || anyType(T, NeedsCode);
         });
}

void normalise(Case &C) {
  normaliseSignature(C);
  Traits Can = traitsOf(C.Result, C.Lang);
  if (C.Result.isVoid() || !allows(C, Can, C.Caller.Into))
    C.Caller.Into = Destination::Variable;
  normaliseCallee(C, Can);
  normaliseCaller(C, Can);
  // The shim cannot be unwound through, and is set up in the caller's function.
  if (C.Via == Call::Shimmed &&
      (C.Target != Arch::X86_64 || C.Callee.Leaves != Exit::None ||
       C.Caller.Into == Destination::Global))
    C.Via = Call::Indirect;
  if (C.Promise != Purity::None && !canBePure(C))
    C.Promise = Purity::None;
  C.TargetAVX = C.TargetAVX && canTargetAVX(C);
  C.Tabled = C.Tabled && canBeTabled(C);
}

Case untabled(Case C) {
  if (!std::exchange(C.Tabled, false))
    return C;
  C.Callee = {.Makes = Body::Named, .Publish = true};
  for (Argument &A : C.Arguments)
    A.From = Source::Memory;
  normalise(C);
  return C;
}

bool isValid(const Case &C) {
  Case Normal = C;
  normalise(Normal);
  return Normal == C;
}

} // namespace abismith::model
