#include "fuzz/targets/cases/CaseInput.h"

#include "fuzz/explore/CorpusEntry.h"
#include "fuzz/generate/Generate.h"
#include "fuzz/mutate/Mutate.h"
#include "fuzz/targets/Engine.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace abismith;

/// Out of a hundred mutants, those that are generated afresh.
static constexpr unsigned FreshPercent = 20;

static Arch archOf(const Triple &For) {
  return orQuit(archOfTriple(For.str()));
}

static const Triple *findTriple(const Case &C) {
  const auto *Found = find_if(testedTriples(), [&](const Triple &For) {
    return archOf(For) == C.Target;
  });
  return Found == testedTriples().end() ? nullptr : Found;
}

const Triple &abismith::tripleOf(const Case &C) { return *findTriple(C); }

static Case generateFrom(uint64_t Seed) {
  Random R(Seed);
  return generate(Seed, R.below(1U << 20),
                  {.Target = archOf(R.oneOf(testedTriples()))});
}

std::optional<Case> abismith::readCase(StringRef Bytes) {
  auto Entry = expectedToOptional(decode<CorpusEntry>(Bytes));
  auto C = Entry && Entry->Format <= FormatVersion
               ? expectedToOptional(caseFromJSON(Entry->Case))
               : std::nullopt;
  return C && findTriple(*C) ? C : std::nullopt;
}

/// Bytes that hold no case are a seed for the generator, so any corpus will do.
static Case readParent(const uint8_t *Data, size_t Size) {
  std::optional<Case> C = readCase(asText(Data, Size));
  return C ? *C : generateFrom(xxh3_64bits(asText(Data, Size)));
}

static std::string writeCase(const Case &C) {
  return encodeLine(CorpusEntry{"typed", toJSON(C), tripleOf(C).str()});
}

/// libFuzzer clears and reads this section a word at a time.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(
    8) static uint8_t Pairs[alignTo(FeatureCount * (FeatureCount + 1) / 2, 8)];

void abismith::countFeatures(const Case &C) {
  std::vector<Feature> Has = featuresOf(C).list();
  for (Feature A : Has)
    for (Feature B : Has)
      if (B <= A)
        Pairs[unsigned(A) * (unsigned(A) + 1) / 2 + unsigned(B)] = 1;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  Random R(Seed);
  Case Parent = readParent(Data, Size);
  auto Propose = [&] {
    return writeCase(R.chance(FreshPercent)
                         ? generateFrom(R.next())
                         : mutate(Parent, R, {.Target = Parent.Target}));
  };
  return emitMutant(Propose, Data, MaxSize);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *First,
                                            size_t FirstSize,
                                            const uint8_t *Second,
                                            size_t SecondSize, uint8_t *Out,
                                            size_t MaxSize, unsigned Seed) {
  Random R(Seed);
  Case A = readParent(First, FirstSize);
  Case B = readParent(Second, SecondSize);
  return emitMutant(
      [&] { return writeCase(crossover(A, B, R, {.Target = A.Target})); }, Out,
      MaxSize);
}
