#include "fuzz/faults/Faults.h"

#include "fuzz/faults/Fault.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {

#define FAULT(Name, Object) extern const Fault Object;
#include "fuzz/faults/Faults.def"

namespace {

constexpr std::pair<StringLiteral, const Fault *> Faults[] = {
#define FAULT(Name, Object) {StringLiteral(Name), &(Object)},
#include "fuzz/faults/Faults.def"
};

class FaultyTarget : public Target {
public:
  FaultyTarget(const Target &Real, const Fault &Planted)
      : Real(Real), Planted(Planted) {}

  Expected<Classification> classify(const Signature &Sig,
                                    const DataLayout &Layout) const override {
    Expected<Classification> Classes = Real.classify(Sig, Layout);
    if (!Classes || !Planted.Misclassify)
      return Classes;
    Classified Damaged{std::move(*Classes), Real, Sig, Layout};
    Planted.Misclassify(Damaged);
    return Classification{Damaged.Result, std::move(Damaged.Arguments)};
  }

  Expected<Placement> place(const Signature &Sig, const Classification &Classes,
                            const DataLayout &Layout) const override {
    return Real.place(Sig, Classes, Layout);
  }

private:
  const Target &Real;
  const Fault &Planted;
};

} // namespace

static bool appliesTo(const Fault &Planted, const Triple &Triple) {
  return Planted.Only == Triple::UnknownArch ||
         Planted.Only == Triple.getArch();
}

Expected<std::vector<StringRef>> faultNames(const Triple &Triple) {
  if (Error Problem = findTarget(Triple).takeError())
    return inputError("{0}", toString(std::move(Problem)));
  std::vector<StringRef> Names;
  for (auto [Name, Planted] : Faults)
    if (appliesTo(*Planted, Triple) && !Planted->NeedsProgram)
      Names.push_back(Name);
  return Names;
}

Expected<SideRef> makeFaultSide(StringRef Name, const Triple &Triple) {
  const auto *Found =
      find_if(Faults, [&](const auto &Entry) { return Entry.first == Name; });
  if (Found == std::end(Faults))
    return inputError("unknown fault '{0}'; --subject fault:list names them",
                      Name);
  Expected<const Target &> Real = findTarget(Triple);
  if (!Real)
    return inputError("{0}", toString(Real.takeError()));

  const Fault &Planted = *Found->second;
  if (!appliesTo(Planted, Triple))
    return inputError("the fault '{0}' needs --target {1}-linux-gnu", Name,
                      Triple::getArchTypeName(Planted.Only));
  auto Classifier = std::make_shared<FaultyTarget>(*Real, Planted);
  auto Lower = [&Planted, Classifier](Module &M) {
    if (Planted.Before)
      Planted.Before(M);
    Expected<LoweringStats> Stats = lowerModule(
        M, {.Classifier = Classifier.get(), .Rules = Planted.Rules});
    if (Stats && Planted.After)
      Planted.After(M);
    return Stats;
  };
  return makeLoweringSide(("fault:" + Name).str(), *Classifier, Lower);
}

} // namespace abismith
