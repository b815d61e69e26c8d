// One temporary folder for a run and all that it starts, so that nothing is
// left for long however they end.
#pragma once

#include <string>

namespace abismith {

/// While it lives, TMPDIR names a fresh folder, which is also the cache of a
/// user who can write to no other. Making one removes those of this user's runs
/// that were killed. If no folder can be made, TMPDIR stays as it is, and
/// whatever needs it reports the failure.
class ScratchRoot {
public:
  ScratchRoot();
  ScratchRoot(const ScratchRoot &) = delete;
  ~ScratchRoot();

private:
  std::string Path;
  /// Locked for as long as this process or a forked child lives. Unlike a
  /// process number, that also holds across containers and reboots.
  int Lock = -1;
};

} // namespace abismith
