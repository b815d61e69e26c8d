// The caller's half of a case. CallSite.cpp writes the call and the function
// around it; Initialisations.cpp and Assignments.cpp write its destinations.
#pragma once

#include "fuzz/emit/CaseWriter.h"

namespace abismith::emit {

class CallSite {
public:
  explicit CallSite(CaseWriter &W)
      : W(W), C(W.C), Plan(C.Caller), T(W.Table.name(C.Result)) {}
  void write();

private:
  std::string argument(size_t Index);
  std::string function();
  void prepareShim();
  /// Declares what the arguments need, and returns the call. Destination is the
  /// object whose address the function takes, if it takes one.
  std::string call(const llvm::Twine &Destination = "");
  /// Whether the call ends in an exception or a jump for certain.
  bool neverReturns() const;

  void expectResult(const llvm::Twine &Object, bool WithVirtualBases = true);
  void expectOld(const llvm::Twine &Object, const llvm::Twine &Path);
  void expectNeighbours();
  /// Defines the type of a variable `h`, whose member `m` is between two bytes.
  void defineHolder(llvm::StringRef Attributes = "");
  static std::string holding(const llvm::Twine &Member);
  static constexpr unsigned ByteBefore = 41, ByteAfter = 42;

  void initialise();
  void initialiseCopy();
  void compareTwins();
  void initialiseInPlace();
  void initialiseGlobal();
  void initialiseSubobject();
  void passOn();

  /// Declares the destination of an assignment, and returns its expression.
  std::string prepareTarget();
  void store(const std::string &Target, const std::string &Call);
  void storeLater(const std::string &Call);
  void rebuild(const std::string &Global);
  void assign(const std::string &Target);

  CaseWriter &W;
  const Case &C;
  const model::CallerPlan &Plan;
  /// The name of the result's type.
  std::string T;
  Code Out;
  /// What the call and the store must leave as it is.
  Facts Neighbours;
};

} // namespace abismith::emit
