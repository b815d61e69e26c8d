// The sides that need no other program: clang, and the built-in lowering.
#include "oracle/frontend/ReadIR.h"
#include "oracle/sides/Side.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace abismith {
namespace {

struct ClangSide : Side {
  Expected<Product> build(const Unit &U) const override {
    return Product{std::move(U.Translated->Clang)};
  }
};

struct LoweringSide : Side {
  Expected<Product> build(const Unit &U) const override {
    std::unique_ptr<Module> M = std::move(U.Translated->ValueForm);
    Expected<LoweringStats> Stats = Lower(*M);
    if (!Stats && U.Source.Lang == Language::IR)
      return make_error<BuildError>(BuildError::Refused,
                                    toString(Stats.takeError()));
    if (Error Failure =
            Stats ? verifyIR(*M, "the lowered module") : Stats.takeError())
      return make_error<BuildError>(BuildError::Crashed,
                                    toString(std::move(Failure)));
    return Product{std::move(M), "", *Stats};
  }

  LowerFunction Lower;
};

} // namespace

SideRef makeClangSide(const Triple &Target) {
  auto S = std::make_shared<ClangSide>();
  S->Name = "clang-22";
  S->Version = "clang version " LLVM_VERSION_STRING;
  S->Command = {S->Name};
  if (Target.getArch() != Triple(sys::getProcessTriple()).getArch())
    S->Command.push_back("--target=" + Target.str());
  S->Needs = Lifting::None;
  return S;
}

SideRef makeLoweringSide(StringRef Name, const Target &Classifier,
                         LowerFunction Lower) {
  auto S = std::make_shared<LoweringSide>();
  S->Name = Name;
  S->Version = "built in, on LLVM " LLVM_VERSION_STRING;
  S->Needs = Lifting::Full;
  S->MatchesClangExactly = true;
  S->Classifier = &Classifier;
  S->Lower = std::move(Lower);
  return S;
}

} // namespace abismith
