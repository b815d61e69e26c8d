#include "lowering/copies/analysis/Callees.h"

#include "lowering/copies/CopyRules.h"
#include "lowering/copies/analysis/Memory.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace abismith {

const CalleeSummary *Callees::summarise(Function *F) {
  if (!F || F->empty() || Depth == MaxDepth || !Rules.knowsBody(*F))
    return nullptr;
  auto [Entry, IsNew] = Summaries.try_emplace(F);
  std::optional<CalleeSummary> &Summary = Entry->second;
  if (IsNew) {
    SaveAndRestore Deeper(Depth, Depth + 1);
    Summary = scan(*F);
  }
  return Summary ? &*Summary : nullptr;
}

CalleeSummary Callees::scan(Function &F) {
  Memory Body(F, Rules, *this);
  CalleeSummary Summary;
  Summary.Arguments.assign(F.arg_size(), Effect::None);
  Summary.HasUnknownEffects = Body.hasUnknownEffects();
  for (const Object &Named : Body.objects()) {
    bool Escapes = hasAny(Named.Effects, Effect::Escape);
    if (auto *Arg = dyn_cast<Argument>(Named.Base)) {
      Summary.Arguments[Arg->getArgNo()] =
          Escapes ? Effect::Anything : Named.Effects & Effect::ReadWrite;
      Summary.HasUnknownEffects |= Escapes && Arg->hasStructRetAttr();
    } else if (auto *Global = dyn_cast<GlobalVariable>(Named.Base)) {
      if (!Global->isConstant())
        Summary.Globals.push_back(Global);
    } else if (Named.Is == Object::Kind::Local) {
      // Any local may come to live in the return slot.
      Summary.HasUnknownEffects |= Escapes;
    }
  }
  Summary.HasUnknownEffects |= Summary.Globals.size() > MaxGlobals;
  return Summary;
}

} // namespace abismith
