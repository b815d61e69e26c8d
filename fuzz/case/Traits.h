// What the language lets a program do with a type.
#pragma once

#include "fuzz/case/Case.h"

namespace abismith::model {

/// Each capability errs towards false: when it is set, the operation compiles
/// and keeps the value, whichever overload it selects.
struct Traits {
  bool Copyable = true;
  /// From an rvalue, by moving or by copying.
  bool Movable = true;
  bool CopyAssignable = true;
  /// From an rvalue.
  bool Assignable = true;
  bool DefaultConstructible = true;
  /// No part of it is const.
  bool Writable = true;
  bool TriviallyDestructible = true;
  /// It is copied, moved and destroyed as bytes.
  bool Trivial = true;
  /// Its definition uses nothing of C++'s classes.
  bool Plain = true;
  /// Every copy and move constructor is certainly deleted.
  bool Pinned = false;
  /// It may have a copy or move constructor that the compiler writes.
  bool Memberwise = true;
};

Traits traitsOf(const Type &T, Dialect Lang);

inline bool isUserWritten(Form F) {
  return F == Form::User || F == Form::UserNonConst;
}
inline bool isDefaulted(Form F) {
  return F == Form::Defaulted || F == Form::DefaultedNonConst ||
         F == Form::Constrained;
}

/// Whether a record is initialised member by member. Any other record has a
/// constructor that takes each of its values.
bool isAggregate(const Type &T, Dialect Lang);

/// Whether every constructor and the destructor of T are user-written, so that
/// they can keep a ledger of its objects.
bool isTracked(const Type &T, Dialect Lang);

/// Whether M, a member of Record, holds a part of the record's value.
bool isLive(const Type &Record, const Member &M);

/// The number of scalars and strings in a value of T.
unsigned valueCount(const Type &T);

/// Whether T holds a pointer into itself, at any depth.
bool pointsIntoItself(const Type &T);

/// Whether T is a template, as it must be to have a requires-clause.
bool isConstrained(const Type &T);

/// Whether a callee can overwrite a parameter of type T.
bool canScribbleOn(const Type &T, Dialect Lang);

bool hasRole(const Type &T, Role R);

} // namespace abismith::model
