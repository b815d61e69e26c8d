#include "lowering/julia/Release.h"

#include "lowering/Failure.h"

using namespace llvm;

namespace abismith::julia {

static constexpr Release Releases[] = {
    {.Name = "1.6"},
    {.Name = "1.10",
     .PassesGCStack = true,
     .SpecialisesShortLists = true,
     .BottomIsVoid = true,
     .AbstractParametersRecurse = true},
    {.Name = "1.12",
     .PassesGCStack = true,
     .PassesRoots = true,
     .SpecialisesShortLists = true,
     .BottomIsVoid = true,
     .HasPointerType = true,
     .TracksStaticParameters = true,
     .HasWideLanes = true,
     .AbstractParametersRecurse = true,
     .ArrayParametersRecurse = true},
};

Expected<const Release &> findRelease(StringRef Version) {
  for (const Release &Known : Releases)
    if (StringRef Rest = Version;
        Rest.consume_front(Known.Name) && (Rest.empty() || Rest[0] == '.'))
      return Known;
  return failure("Julia {0} is not supported; the known releases are {1}",
                 Version, map_range(Releases, [](const Release &Known) {
                   return StringRef(Known.Name);
                 }));
}

} // namespace abismith::julia
