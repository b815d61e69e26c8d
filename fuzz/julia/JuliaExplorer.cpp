// A real Julia in a campaign. Each case number stands for two checks: a C
// signature that is executed, and a Julia method whose signature is derived.
#include "fuzz/export/Export.h"
#include "fuzz/generate/Generate.h"
#include "fuzz/generate/Random.h"
#include "fuzz/julia/JudgeCalls.h"
#include "fuzz/julia/JudgeMethods.h"
#include "fuzz/typed/Coverage.h"
#include "fuzz/typed/JudgeCases.h"
#include "fuzz/typed/Triage.h"
#include "lowering/julia/Release.h"
#include "oracle/support/Errors.h"

using namespace llvm;

namespace abismith {
namespace {

/// What C has and Julia's manual gives no counterpart for.
const FeatureSet NotInJulia = {
    Feature::LongDouble,      Feature::Float128,
    Feature::BFloat16,        Feature::BitInt,
    Feature::HugeBitInt,      Feature::WideVector,
    Feature::Union,           Feature::Empty,
    Feature::ZeroLengthArray, Feature::FlexibleArray,
    Feature::BitField,        Feature::UnnamedBitField,
    Feature::Packed,          Feature::ZeroWidthBitField,
    Feature::PragmaPack,      Feature::Aligned,
    Feature::Atomic};

class JuliaExplorer : public Explorer {
public:
  JuliaExplorer(const ExplorerOptions &Options, const Policy &Shape)
      : Options(Options), Shape(Shape) {
    SmallestBatch = 64;
    LargestBatch = 256;
  }

  Error explore(const Assignment &Work, Messenger Send) const override {
    std::vector<JuliaMethod> Methods;
    if (none_of(Work.Causes, [](const Cause &C) {
          return C.Shows == Symptom::Behaviour &&
                 is_contained(C.Features, DerivedSignature);
        }))
      for (unsigned I = 0; I < Work.Count; ++I)
        Methods.push_back(generateJuliaMethod(Work.Seed, Work.First + I));
    if (Error Problem = checkMethods(Options.Sides, Methods, Send))
      return Problem;
    return run(Work, choose(Work), Send);
  }

  Error replay(ArrayRef<json::Value> Stored, Messenger Send) const override {
    std::vector<Case> Cases;
    for (const json::Value &Value : Stored) {
      const json::Object *Fields = Value.getAsObject();
      const json::Value *Method = Fields ? Fields->get("method") : nullptr;
      if (Error Problem =
              Method ? replayMethod(*Method, Send)
                     : caseFromJSON(Value).moveInto(Cases.emplace_back()))
        return Problem;
    }
    return run({}, Cases, Send);
  }

private:
  Error replayMethod(const json::Value &Stored, Messenger Send) const {
    JuliaMethod Method;
    if (json::Path::Root Root("method"); !decodeInto(Stored, Method, Root))
      return inputError("{0}", toString(Root.getError()));
    Message Checked;
    Checked.Done.Programs = 1;
    Send(Checked);
    return checkMethods(Options.Sides, Method, Send);
  }

  /// A front end classifies a value alone and as a member by different code, so
  /// some values that are not records are put in a struct of their own.
  Case candidate(uint64_t Seed, uint64_t Index) const {
    constexpr unsigned WrappedPercent = 25;
    Case Plain = signatureOf(generate(Seed, Index, Shape)), Varied = Plain;
    Random R(~Seed, Index);
    eachSlot(Varied, [&](model::Type &T) {
      if (!T.isVoid() && !T.isRecord() && R.chance(WrappedPercent))
        T = model::structOf({{T}});
    });
    Varied = signatureOf(Varied);
    return Shape.admits(Varied) ? Varied : Plain;
  }

  /// Julia takes far longer over a case than the generator does. With feedback
  /// it gets mostly those with a new pair of features, and none that an earlier
  /// finding would account for.
  std::vector<Case> choose(const Assignment &Work) const {
    constexpr unsigned CandidatesPerPlainCase = 16;
    std::vector<FeatureSet> Avoided;
    for (const Cause &C : Work.Causes)
      if (auto Needs = featuresNamed(C.Features); Needs && !Needs->empty())
        Avoided.push_back(*Needs);
    Coverage Reached;
    std::vector<Case> Cases;
    uint64_t End =
        Work.First + Work.Count * (Work.Feedback ? Assignment::Spread : 1);
    for (uint64_t Index = Work.First; Cases.size() < Work.Count; ++Index) {
      Case C = candidate(Work.Seed, Index);
      FeatureSet Has = featuresOf(C);
      bool IsNews =
          none_of(Avoided,
                  [&](const auto &Needs) { return Has.hasAll(Needs); }) &&
          (Reached.add(Has) || Index % CandidatesPerPlainCase == 0);
      if (IsNews || End - Index <= Work.Count - Cases.size())
        Cases.push_back(std::move(C));
    }
    return Cases;
  }

  Error run(const Assignment &Work, ArrayRef<Case> Cases,
            Messenger Send) const {
    Expected<BatchVerdict> Judged = JuliaRoute.Judge(Options.Sides, Cases);
    if (!Judged)
      return Judged.takeError();
    Message Report;
    std::vector<Suspect> Suspects;
    for (auto [C, V] : zip(Cases, Judged->Cases)) {
      Report.Done.add(V);
      if (V.failed())
        Suspects.push_back({C, V});
      if (!V.Executed)
        continue;
      Report.Signatures.push_back({signatureHash(C), leafCount(C)});
      Report.Done.AggregateReturns += returnsAggregate(C);
      for (const std::string &Name : featureNames(featuresOf(C)))
        ++Report.Features[Name];
    }
    Send(Report);
    return triage(Options, Work, std::move(Suspects), Send, JuliaRoute);
  }

  ExplorerOptions Options;
  Policy Shape;
};

} // namespace

Expected<std::unique_ptr<Explorer>>
makeJuliaExplorer(const ExplorerOptions &Options) {
  const Setup &S = Options.Sides;
  if (S.Subject->Generator != "julia")
    return inputError("Julia's cases need --subject julia:COMMAND");
  if (!S.Machine->isNative() || Options.ScreenOnly)
    return inputError(
        "a Julia subject takes neither --screen nor another target");
  Expected<const julia::Release &> Known =
      julia::findRelease(StringRef(S.Subject->Version).rsplit(' ').second);
  if (!Known)
    return inputError("{0}", toString(Known.takeError()));

  Expected<Policy> Shape = makePolicy(S.Machine->triple(), Options.Kind,
                                      Options.Only, Options.Without);
  if (!Shape)
    return Shape.takeError();
  Shape->Allowed = Shape->Allowed - NotInJulia;
  if (Error Problem = restrictToSignatures(*Shape))
    return Problem;
  auto Made = std::make_unique<JuliaExplorer>(Options, *Shape);
  Made->Lacking = featureNames(NotInJulia);
  return Made;
}

} // namespace abismith
