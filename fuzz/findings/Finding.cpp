#include "fuzz/findings/Finding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace abismith {

Symptom symptomOf(const Verdict &V) {
  if (!V.failed())
    return Symptom::Refusal;
  return V.Failures.front().isBuild() ? Symptom::Build : Symptom::Behaviour;
}

Finding Finding::from(const Setup &S, const Verdict &V) {
  Finding F;
  F.Why = {symptomOf(V), V.Blamed};
  F.Failures = V.Failures;
  if (V.failed())
    F.Kind = V.Failures.front().Kind;
  F.Reference = SideInfo::of(*S.Reference);
  F.Subject = SideInfo::of(*S.Subject);
  F.SharedBy = {S.Subject->Name};
  F.Target = S.Machine->triple().str();
  F.Flags = S.Flags;
  return F;
}

void Finding::setSource(const Program &P) {
  Program Whole = P;
  Whole.addFlags(Flags);
  SourceFlags = Whole.Flags;
  Extension = extensionOf(P.Lang);
  Source = Whole.textWithFlags();
}

void Finding::inherit(const Finding &Origin) {
  Title = Origin.Title;
  Generator = Origin.Generator;
  Case = Origin.Case;
  CaseFeatures = Origin.CaseFeatures;
  Reduced = Origin.Reduced;
  Why.Features = Origin.Why.Features;
  if (Why == Origin.Why)
    Id = Origin.Id;
  else if (Case != nullptr)
    nameAfterCause();
  else
    nameAfterText(StringRef(Origin.Id).rsplit('-').first, Source);

  // A plain reproducer tells of any failure by its exit status. The case knew
  // the kind, which a rule may name, and the field and the bytes.
  if (Id != Origin.Id || Kind != FailureKind::Exit)
    return;
  Kind = Origin.Kind;
  auto SamePairing = [](const Failure &A, const Failure &B) {
    return A.Caller == B.Caller && A.Callee == B.Callee && A.Level == B.Level;
  };
  for (Failure &Now : Failures)
    for (const Failure &Then : Origin.Failures)
      if (Now.Kind == FailureKind::Exit && Then.isRun() &&
          SamePairing(Now, Then))
        Now = Then;
}

bool Finding::accountsFor(const Finding &Other) const {
  return !Known && is_contained(SharedBy, Other.Subject.Name) &&
         Target == Other.Target && Why.resembles(Other.Why) &&
         !Why.Features.empty() &&
         all_of(Why.Features, [&](const std::string &Name) {
           return is_contained(Other.Why.Features, Name);
         });
}

/// Readable words, then a hash that tells apart what the words do not.
static std::string makeId(StringRef Words, const Finding &F, StringRef Detail) {
  constexpr size_t MaxWords = 48;
  std::string Id;
  for (char C : Words.take_front(MaxWords))
    Id += isAlnum(C) ? toLower(C) : C == '+' ? 'x' : '-';
  std::string Key = formatv("{0} {1} {2} {3}", Triple(F.Target).getArchName(),
                            spell(F.Why.Shows), spell(F.Why.Blamed), Detail);
  StringRef Stem = StringRef(Id).trim('-');
  return formatv("{0}-{1:x-8}", Stem.empty() ? spell(F.Why.Shows) : Stem,
                 uint32_t(xxh3_64bits(Key)));
}

void Finding::nameAfterCause() {
  sort(Why.Features);
  std::string Words = join(Why.Features, " ");
  Id = makeId(Words, *this, Generator + " " + Words);
}

void Finding::nameAfterText(StringRef Stem, StringRef Text) {
  std::string Visible;
  copy_if(Text, std::back_inserter(Visible),
          [](char C) { return !isSpace(C); });
  Id = makeId(Stem, *this, Visible);
}

} // namespace abismith
