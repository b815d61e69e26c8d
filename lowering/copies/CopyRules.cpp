#include "lowering/copies/CopyRules.h"

#include "lowering/copies/CopyElimination.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace abismith {

bool CopyRules::mayDrop(const MemTransferInst &Copy) const {
  return !Copy.isVolatile();
}

bool CopyRules::beginsLife(const MemTransferInst &Copy) const {
  return Copy.hasMetadata(InitMetadata);
}

bool CopyRules::isAligned(Align Known, Align Needed) const {
  return Known >= Needed;
}

uint64_t CopyRules::footprint(uint64_t GuestSize, uint64_t) const {
  return GuestSize;
}

bool CopyRules::typesAgree(const MemTransferInst &Copy, Type *Guest,
                           Type *Host) const {
  // A front end tags the copies that it makes for an assignment; one with no
  // tag may be a call of memcpy that reinterprets the bytes.
  if (Copy.getFunction()->hasOptNone() || Copy.getAAMetadata())
    return true;
  while (Host && Host != Guest && Host->getNumContainedTypes() > 0)
    Host = Host->getContainedType(0);
  return Host == Guest && Guest->isAggregateType();
}

bool CopyRules::returnsAgain(const CallBase &Call) const {
  return Call.hasFnAttr(Attribute::ReturnsTwice) ||
         Call.getIntrinsicID() == Intrinsic::eh_sjlj_setjmp;
}

bool CopyRules::mayUnwind(const InvokeInst &Invoke) const {
  return !Invoke.doesNotThrow();
}

bool CopyRules::loopsRepeat() const { return true; }

bool CopyRules::knowsBody(const Function &Callee) const {
  // Every copy of an ODR function comes from the same source, and value form
  // is not optimised. A C99 inline definition may differ from the external one.
  return !Callee.isDeclarationForLinker() && !Callee.isInterposable() &&
         !Callee.hasFnAttribute(Attribute::Naked);
}

bool CopyRules::exposes(const Access &Use) const {
  return hasAny(Use.Effects, Effect::Escape);
}

bool CopyRules::reaches(ByteRange Member, ByteRange Bytes) const {
  return Member.overlaps(Bytes);
}

bool CopyRules::seesShared(Effect Named, Effect Unknown) const {
  return (Named | Unknown) != Effect::None;
}

bool CopyRules::collide(Effect OnGuest, Effect OnHost) const {
  return hasAny(OnGuest, Effect::ReadWrite) &&
         hasAny(OnHost, Effect::ReadWrite) &&
         hasAny(OnGuest | OnHost, Effect::Write);
}

bool CopyRules::clobbers(Effect Done) const {
  return hasAny(Done, Effect::Write);
}

bool CopyRules::replaces(const Access &Use, ByteRange Bytes) const {
  return hasAll(Use.Effects, Effect::Overwrite) && Use.Bytes.covers(Bytes);
}

bool CopyRules::addressesClash(bool GuestEscaped, bool HostEscaped) const {
  return GuestEscaped && HostEscaped;
}

bool CopyRules::changes(const Instruction &Crossed,
                        const LoadInst &Load) const {
  return !isa<LoadInst>(Crossed) &&
         is_contained(Crossed.operands(), Load.getPointerOperand());
}

bool CopyRules::needsClamp(bool MayLeave) const { return MayLeave; }

bool CopyRules::needsLongerLife(bool HostEnclosesGuest) const {
  return !HostEnclosesGuest;
}

} // namespace abismith
