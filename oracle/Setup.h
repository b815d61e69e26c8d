// Who is compared with whom, where and how.
#pragma once

#include "oracle/judge/Verdict.h"
#include "oracle/run/Platform.h"
#include "oracle/sides/Side.h"

namespace abismith {

struct Setup {
  SideRef Reference;
  SideRef Subject;
  std::shared_ptr<const Platform> Machine;
  std::vector<unsigned> Levels = {0, 2};
  /// The user's flags, for every compiler.
  std::vector<std::string> Flags;

  /// Off, it saves a run of another compiler for its IR.
  bool WantsForeignIR = true;
  /// If set, only what could fail in this way is done: one side's build, the
  /// comparison of signatures, or one pairing. The verdict may then miss other
  /// failures, and so misplace the blame.
  std::optional<Failure> Focus;

  const Side &side(Role R) const {
    return R == Role::Reference ? *Reference : *Subject;
  }
};

} // namespace abismith
