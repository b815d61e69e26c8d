#include "oracle/run/Jit.h"

#include "oracle/run/Platform.h"
#include "oracle/runtime/Runtime.h"
#include "oracle/support/Errors.h"

#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/EHFrameRegistrationPlugin.h"
#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/ExecutionEngine/Orc/ObjectFileInterface.h"
#include "llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h"
#include "llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h"

using namespace llvm;
using namespace llvm::orc;

namespace abismith {
namespace {

/// Notes where each object's `.init_array` lands, which ORC leaves to a
/// platform runtime.
struct InitialiserFinder : ObjectLinkingLayer::Plugin {
  void modifyPassConfig(MaterializationResponsibility &, jitlink::LinkGraph &G,
                        jitlink::PassConfiguration &Config) override {
    for (jitlink::Section &S : G.sections())
      if (S.getName().starts_with(".init_array"))
        for (jitlink::Block *B : S.blocks()) {
          G.addAnonymousSymbol(*B, 0, 0, /*IsCallable=*/false, /*IsLive=*/true);
          Config.PostFixupPasses.push_back([this, B](jitlink::LinkGraph &) {
            Arrays.emplace_back(B->getAddress().toPtr<void (**)()>(),
                                B->getSize() / sizeof(void *));
            return Error::success();
          });
        }
  }
  Error notifyFailed(MaterializationResponsibility &) override {
    return Error::success();
  }
  Error notifyRemovingResources(JITDylib &, ResourceKey) override {
    return Error::success();
  }
  void notifyTransferringResources(JITDylib &, ResourceKey,
                                   ResourceKey) override {}

  std::vector<ArrayRef<void (*)()>> Arrays;
};

/// Defines `__dso_handle` near the code, which reaches it with 32-bit offsets.
std::unique_ptr<jitlink::LinkGraph> makeHandle(ExecutionSession &Session) {
  auto G = std::make_unique<jitlink::LinkGraph>(
      "handle", Session.getSymbolStringPool(), Session.getTargetTriple(),
      SubtargetFeatures(), jitlink::getGenericEdgeKindName);
  jitlink::Block &B = G->createZeroFillBlock(
      G->createSection(".bss", MemProt::Read), 8, ExecutorAddr(), 8, 0);
  G->addDefinedSymbol(B, 0, "__dso_handle", 8, jitlink::Linkage::Strong,
                      jitlink::Scope::Default, /*IsCallable=*/false,
                      /*IsLive=*/true);
  return G;
}

} // namespace

struct Jit::State {
  explicit State(std::unique_ptr<ExecutorProcessControl> Control)
      : Session(std::move(Control)), Linker(Session),
        Libraries(Session.createBareJITDylib("libraries")) {}
  ~State() { consumeError(Session.endSession()); }

  ExecutionSession Session;
  ObjectLinkingLayer Linker;
  JITDylib &Libraries;
  std::shared_ptr<InitialiserFinder> Initialisers =
      std::make_shared<InitialiserFinder>();
  std::string Complaints;
  unsigned Loads = 0;
};

Jit::Jit(std::unique_ptr<State> S) : S(std::move(S)) {}
Jit::~Jit() = default;

Expected<std::unique_ptr<Jit>> Jit::create() {
  auto Control = SelfExecutorProcessControl::Create();
  if (!Control)
    return Control.takeError();
  auto S = std::make_unique<State>(std::move(*Control));
  S->Session.setErrorReporter([Self = S.get()](Error Failure) {
    Self->Complaints += toString(std::move(Failure)) + "\n";
  });
  auto Unwinder = EHFrameRegistrationPlugin::Create(S->Session);
  if (!Unwinder)
    return Unwinder.takeError();
  S->Linker.addPlugin(std::move(*Unwinder)).addPlugin(S->Initialisers);

  SymbolMap Runtime;
#define BIND(Name)                                                             \
  Runtime[S->Session.intern(#Name)] = {ExecutorAddr::fromPtr(&(Name)),         \
                                       JITSymbolFlags::Exported};
  ABI_RUNTIME_SYMBOLS(BIND)
#undef BIND
  cantFail(S->Libraries.define(absoluteSymbols(std::move(Runtime))));
  cantFail(S->Linker.add(S->Libraries, makeHandle(S->Session)));

  auto Search = [&](auto Generator) -> Error {
    if (!Generator)
      return Generator.takeError();
    S->Libraries.addGenerator(std::move(*Generator));
    return Error::success();
  };
  if (Error Failure = joinErrors(
          Search(DynamicLibrarySearchGenerator::GetForCurrentProcess('\0')),
          joinErrors(
              Search(DynamicLibrarySearchGenerator::Load("libatomic.so.1", 0)),
              Search(StaticLibraryDefinitionGenerator::Load(
                  S->Linker, builtinsLibrary().c_str())))))
    return Failure;
  return std::unique_ptr<Jit>(new Jit(std::move(S)));
}

Expected<std::vector<void *>> Jit::load(ArrayRef<Image> Images,
                                        ArrayRef<StringRef> Symbols) {
  // Each image is a library that prefers its own inline functions. That keeps
  // the sides' code apart, and their unwind tables too, which libgcc requires.
  JITDylibSearchOrder Order;
  // A strong definition overrides a weak one all the same.
  DenseMap<SymbolStringPtr, JITDylib *> Strong;
  std::vector<std::tuple<StringRef, JITDylib *, MaterializationUnit::Interface>>
      Objects;
  for (const Image &Parts : Images) {
    JITDylib *Library = &S->Session.createBareJITDylib(utostr(S->Loads++));
    Order.emplace_back(Library, JITDylibLookupFlags::MatchAllSymbols);
    for (StringRef Bytes : Parts) {
      auto Interface = getObjectFileInterface(
          S->Session, MemoryBufferRef(Bytes, utostr(Objects.size())));
      if (!Interface)
        return Interface.takeError();
      for (const auto &[Name, Flags] : Interface->SymbolFlags)
        if (Flags.isStrong())
          Strong[Name] = Library;
      Objects.emplace_back(Bytes, Library, std::move(*Interface));
    }
  }
  for (JITDylib *Library : make_first_range(Order)) {
    Library->addToLinkOrder(Order);
    Library->addToLinkOrder(S->Libraries, JITDylibLookupFlags::MatchAllSymbols);
  }
  // An object that nothing refers to is linked for its constructors.
  SymbolLookupSet Wanted;
  for (auto &[Bytes, Library, Interface] : Objects) {
    for (const auto &[Name, Flags] : Interface.SymbolFlags)
      if (JITDylib *Owner = Flags.isWeak() ? Strong.lookup(Name) : nullptr)
        cantFail(Library->define(
            reexports(*Owner, {{Name, {Name, JITSymbolFlags::Exported}}},
                      JITDylibLookupFlags::MatchAllSymbols)));
    if (Interface.InitSymbol)
      Wanted.add(Interface.InitSymbol,
                 SymbolLookupFlags::WeaklyReferencedSymbol);
    if (Error Failure = S->Linker.add(
            Library->getDefaultResourceTracker(),
            MemoryBuffer::getMemBufferCopy(Bytes, Library->getName()),
            std::move(Interface)))
      return Failure;
  }
  for (StringRef Name : Symbols)
    Wanted.add(S->Session.intern(Name));
  Expected<SymbolMap> Found = S->Session.lookup(Order, std::move(Wanted));
  if (!Found) {
    std::string Summary = toString(Found.takeError());
    return harnessError("{0}", S->Complaints.empty()
                                   ? Summary
                                   : std::exchange(S->Complaints, {}));
  }

  for (auto Array : std::exchange(S->Initialisers->Arrays, {}))
    for (void (*Initialise)() : Array)
      Initialise();
  std::vector<void *> Addresses;
  for (StringRef Name : Symbols)
    Addresses.push_back(
        (*Found)[S->Session.intern(Name)].getAddress().toPtr<void *>());
  return Addresses;
}

} // namespace abismith
