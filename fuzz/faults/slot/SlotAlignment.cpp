// The caller's slot for a result is aligned to a word at most.
#include "fuzz/faults/Fault.h"
#include "fuzz/faults/Surgery.h"

using namespace llvm;

namespace abismith {

static void underalignSlots(Module &M) {
  for (CallBase *Call : findAll<CallBase>(M))
    if (AllocaInst *Slot = resultSlot(*Call))
      Slot->setAlignment(std::min(Slot->getAlign(), Align(8)));
}

extern const Fault SlotAlignment = {.After = underalignSlots};

} // namespace abismith
