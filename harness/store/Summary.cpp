#include "harness/store/Summary.h"

#include <random>

using namespace llvm;

namespace abismith {

Summary Summary::begin(StringRef Command, StringRef Group) {
  std::random_device Entropy;
  std::chrono::duration<double> Now =
      std::chrono::system_clock::now().time_since_epoch();
  Summary Run;
  Run.Uid = formatv("{0:x-8}{1:x-8}", Entropy(), Entropy());
  Run.Command = Command;
  Run.Group = Group;
  Run.Started = Now.count();
  return Run;
}

} // namespace abismith
