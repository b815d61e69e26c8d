#include "oracle/build/Share.h"

#include "oracle/build/SameCode.h"

#include "llvm/IR/Constants.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace abismith {
namespace {

/// Whether nothing but its name ties \p F to its module.
bool canMove(const Function &F) {
  return !F.isDeclarationForLinker() && !F.getSubprogram() && !F.hasSection() &&
         !F.hasPrefixData() && !F.hasPrologueData() &&
         none_of(F.users(), IsaPred<GlobalAlias, GlobalIFunc, BlockAddress>);
}

/// Declares in the shared module what its functions refer to.
class Importer final : public ValueMaterializer {
public:
  explicit Importer(Module &Shared) : Shared(Shared) {}

  Value *materialize(Value *V) override {
    auto *Global = dyn_cast<GlobalValue>(V);
    if (!Global)
      return nullptr;
    Linked.push_back(Global->getName().str());
    auto Linkage = Global->hasExternalWeakLinkage()
                       ? GlobalValue::ExternalWeakLinkage
                       : GlobalValue::ExternalLinkage;
    if (auto *F = dyn_cast<Function>(Global)) {
      Function *Twin =
          Function::Create(F->getFunctionType(), Linkage, F->getName(), Shared);
      Twin->setAttributes(F->getAttributes());
      Twin->setCallingConv(F->getCallingConv());
      Twin->setAlignment(F->getAlign());
      return Twin;
    }
    auto *Data = cast<GlobalVariable>(Global);
    auto *Twin = new GlobalVariable(
        Shared, Data->getValueType(), Data->isConstant(), Linkage, nullptr,
        Data->getName(), nullptr, Data->getThreadLocalMode());
    Twin->setAlignment(Data->getAlign());
    return Twin;
  }

  /// The names that the shared module has.
  std::vector<std::string> Linked;

private:
  Module &Shared;
};

/// Lets \p G be reached from another object, however far away it is loaded.
void expose(GlobalValue &G) {
  if (G.hasLocalLinkage())
    G.setLinkage(GlobalValue::ExternalLinkage);
  G.setVisibility(GlobalValue::DefaultVisibility);
  G.setDSOLocal(false);
}

} // namespace

std::unique_ptr<Module> extractSharedCode(Module &A, Module &B,
                                          StringRef Suffix) {
  CodeComparator Comparator(A);
  std::vector<std::pair<Function *, Function *>> Alike;
  for (Function &F : A)
    if (Function *G = canMove(F) ? B.getFunction(F.getName()) : nullptr)
      if (canMove(*G) && Comparator.same(F, *G))
        Alike.emplace_back(&F, G);
  if (Alike.empty())
    return nullptr;

  auto Shared = std::make_unique<Module>("shared", A.getContext());
  Shared->setTargetTriple(A.getTargetTriple());
  Shared->setDataLayout(A.getDataLayout());
  SmallVector<Module::ModuleFlagEntry> Flags;
  A.getModuleFlagsMetadata(Flags);
  for (auto [Behaviour, Key, Setting] : Flags)
    Shared->addModuleFlag(Behaviour, Key->getString(), Setting);

  Importer Imports(*Shared);
  ValueToValueMapTy Map;
  ValueMapper Mapper(Map, RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs,
                     nullptr, &Imports);
  for (auto [F, G] : Alike) {
    auto &Home = *cast<Function>(Mapper.mapValue(*F));
    if (F->isWeakForLinker())
      Home.setLinkage(F->getLinkage());
    if (F->hasPersonalityFn())
      Home.setPersonalityFn(F->getPersonalityFn());
    Home.stealArgumentListFrom(*F);
    Home.splice(Home.end(), F);
    Mapper.remapFunction(Home);
    for (Function *Emptied : {F, G}) {
      // A local one keeps its linkage until it has its new name.
      bool WasLocal = Emptied->hasLocalLinkage();
      Emptied->deleteBody();
      Emptied->setComdat(nullptr);
      if (WasLocal)
        Emptied->setLinkage(GlobalValue::InternalLinkage);
    }
  }

  for (const std::string &Name : Imports.Linked) {
    bool WasLocal = A.getNamedValue(Name)->hasLocalLinkage();
    for (Module *M : {&A, &B, Shared.get()}) {
      GlobalValue &G = *M->getNamedValue(Name);
      expose(G);
      if (WasLocal)
        G.setName(Name + Suffix);
    }
  }
  return Shared;
}

} // namespace abismith
