// Builds a program on each side, in a child process.
#pragma once

#include "oracle/Setup.h"

namespace abismith {

/// What building showed, beside the objects.
struct BuildCounts {
  /// At the first optimisation level.
  uint64_t Lifted = 0;
  uint64_t NotLifted = 0;
  uint64_t CopiesRemoved = 0;
  uint64_t BytesRemoved = 0;

  BuildCounts &operator+=(const BuildCounts &Other) {
    Lifted += Other.Lifted;
    NotLifted += Other.NotLifted;
    CopiesRemoved += Other.CopiesRemoved;
    BytesRemoved += Other.BytesRemoved;
    return *this;
  }
  void fields(auto &&F) {
    F("lifted", Lifted), F("not_lifted", NotLifted);
    F("copies_removed", CopiesRemoved), F("bytes_removed", BytesRemoved);
  }
};

struct Build {
  ScratchFolder Folder;
  /// The flags are those of the program and of the user.
  Program Source;
  bool TwoHalves = false;
  /// Anything but Agree means that objects are missing.
  Verdict Result;
  /// Differences in signatures.
  std::vector<Failure> Differences;
  /// Whether there was a definition to compare.
  bool Compared = false;
  BuildCounts Counts;
  /// For each function in the subject's IR at the first level, the bytes that
  /// its copies move if each runs once.
  std::map<std::string, uint64_t> CopiedBytes;

  /// The path of an object file. A program with one half has no callee.
  std::string object(Role R, bool Callee, unsigned Level) const;
  /// With BuildOptions::ShareCode, the functions that both sides made alike.
  std::string sharedObject(bool Callee, unsigned Level) const;
  /// The objects of a pairing, the caller's first: by half, and in one list.
  using Half = std::vector<std::string>;
  std::vector<Half> halves(Role Caller, Role Callee, unsigned Level) const;
  std::vector<std::string> objects(Role Caller, Role Callee,
                                   unsigned Level) const;
};

struct BuildOptions {
  std::vector<Role> Roles = {Role::Subject, Role::Reference};
  /// A function for which the sides' IR is the same is compiled once.
  bool ShareCode = false;
};

llvm::Expected<Build> buildProgram(const Setup &S, Program Source,
                                   const BuildOptions &Options = {});

} // namespace abismith
