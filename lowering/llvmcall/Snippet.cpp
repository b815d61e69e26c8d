#include "lowering/llvmcall/Snippet.h"

#include "lowering/llvmcall/Declarations.h"
#include "lowering/llvmcall/Parse.h"

#include "llvm/Linker/IRMover.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace abismith {

Snippet::Snippet(const Function *F) : EntryName("") {
  if (!F || !F->getParent())
    return;
  ValueToValueMapTy Copies;
  std::unique_ptr<Module> Copy = CloneModule(*F->getParent(), Copies);
  auto *Root = cast<Function>(Copies[F]);
  if (!Root->hasName())
    Root->setName("entry");
  EntryName = Root->getName();
  if (!Root->isDeclaration()) {
    for (GlobalValue &Global : Copy->global_values())
      if (!Global.isDeclaration())
        makePrivate(Global);
    Root->setLinkage(GlobalValue::ExternalLinkage);
    ModuleAnalysisManager Analyses;
    GlobalDCEPass().run(*Copy, Analyses);
  }
  raw_string_ostream(Declarations) << *Copy;
}

/// A name for the next snippet that \p M does not have. Its helpers' names
/// start with it, so no later declaration means one of them by accident.
static std::string getFreshName(const Module &M) {
  for (size_t Number = M.size();; ++Number)
    if (std::string Name = "llvmcall." + utostr(Number); !M.getNamedValue(Name))
      return Name;
}

Expected<Function *> addSnippet(Module &M, const CallType &Type,
                                const Snippet &Code) {
  Expected<ParsedSnippet> Parsed = parseSnippet(Type, Code, M);
  if (!Parsed)
    return Parsed.takeError();

  std::vector<GlobalValue *> Globals, Local;
  for (GlobalValue &Global : Parsed->IR->global_values()) {
    Globals.push_back(&Global);
    GlobalValue *Existing = M.getNamedValue(Global.getName());
    if (!Global.isDeclaration() || !Existing)
      continue;
    if (!areCompatible(*Existing, Global))
      return Parsed->errorAt(Global, describeConflict(*Existing, Global));
    if (Existing->hasLocalLinkage())
      Local.push_back(Existing);
  }

  std::string Name = getFreshName(M);
  for (GlobalValue *Global : Globals)
    if (!Global->isDeclaration())
      Global->setName(Global == Parsed->Entry ? Name
                                              : Name + "." + Global->getName());

  // The linker resolves a declaration only to an external symbol.
  std::vector<GlobalValue::LinkageTypes> Linkages;
  for (GlobalValue *Global : Local) {
    Linkages.push_back(Global->getLinkage());
    Global->setLinkage(GlobalValue::ExternalLinkage);
  }
  llvm::erase_if(Globals, [&](GlobalValue *Global) {
    return Global->isDeclaration() && M.getNamedValue(Global->getName());
  });
  Error Failed = IRMover(M).move(std::move(Parsed->IR), Globals, nullptr,
                                 /*IsPerformingImport=*/false);
  for (auto [Global, Linkage] : zip(Local, Linkages))
    Global->setLinkage(Linkage);
  if (Failed)
    return Failed;
  return M.getFunction(Name);
}

} // namespace abismith
