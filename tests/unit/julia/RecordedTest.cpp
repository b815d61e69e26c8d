// The signatures that three releases of Julia were recorded to produce.
#include "lowering/arguments/ClassifyArguments.h"
#include "lowering/julia/Record.h"
#include "oracle/support/Process.h"

#include "llvm/IR/Module.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace abismith;

namespace {

/// The recorded answer, as ArgumentMap::describe writes it.
std::string getAnswer(const json::Object &Recorded) {
  std::vector<std::string> Words;
  for (const json::Value &Value : *Recorded.getArray("params")) {
    const json::Object &P = *Value.getAsObject();
    Words.push_back(P.getString("role")->str());
    if (std::optional<int64_t> Argument = P.getInteger("arg"))
      Words.back() += " " + itostr(*Argument);
  }
  return Recorded.getString("convention")->str() + "(" + join(Words, ", ") +
         ")";
}

std::string show(Expected<ArgumentMap> Map) {
  return Map ? getName(Map->Is).str() + Map->describe()
             : toString(Map.takeError());
}

class Recorded : public testing::TestWithParam<const char *> {};

TEST_P(Recorded, EveryKindOfEvidenceGivesJuliasAnswer) {
  std::string Path =
      formatv("corpus/julia/signatures-{0}.jsonl.gz", GetParam());
  std::string Text = cantFail(execute({{"gzip", "-dc", Path}})).Output;
  unsigned Count = 0;
  for (StringRef Line : split(StringRef(Text).trim(), '\n')) {
    ++Count;
    json::Object Fields = *cantFail(json::parse(Line)).getAsObject();
    std::string Answer = getAnswer(Fields);
    julia::Record R = cantFail(julia::readRecord(Line));
    SCOPED_TRACE(R.Name);
    EXPECT_EQ(show(classifyArguments(R.Sig)), Answer);
    EXPECT_EQ(show(julia::classifyRecord(R)), Answer);

    julia::Record Default = cantFail(julia::readRecord(Line));
    Default.Define = *Fields.getString("define_default");
    Default.Sig.AllowsGCStack = false;
    EXPECT_EQ(show(julia::classifyRecord(Default)),
              show(classifyArguments(Default.Sig)));

    LLVMContext Context;
    Module M("", Context);
    Function *F = cantFail(julia::parseDefine(R.Define, M));
    R.Sig.Result = nullptr;
    EXPECT_EQ(show(classifyArguments(R.Sig, {.Lowered = F})), Answer);
  }
  EXPECT_EQ(Count, 318U);
}

INSTANTIATE_TEST_SUITE_P(Julia, Recorded,
                         testing::Values("1.6.5", "1.10.4", "1.12.5"));

} // namespace
