#include "lowering/Lowering.h"
#include "lowering/ValueForm.h"
#include "lowering/abi/Target.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

using namespace llvm;
using testing::HasSubstr;

namespace abismith {
namespace {

class LoweringTest : public testing::Test {
protected:
  void parse(const std::string &Text, StringRef Arch = "x86_64") {
    SMDiagnostic Problem;
    M = parseAssemblyString(Text, Problem, Context);
    if (!M)
      reportFatalUsageError(Problem.getMessage());
    M->setTargetTriple(Triple(Arch + "-linux-gnu"));
    M->setDataLayout(M->getTargetTriple().computeDataLayout());
  }

  /// The lowered module, or the error.
  std::string lower(const LoweringOptions &Options = {}) {
    if (Error E = lowerModule(*M, Options).moveInto(Stats))
      return toString(std::move(E));
    EXPECT_FALSE(verifyModule(*M, &errs()));
    return formatv("{0}", *M);
  }

  /// Where the values of `@f` travel: "RESULT | ARGUMENT | ...".
  std::string place(const std::string &Text, StringRef Arch = "x86_64") {
    parse(Text, Arch);
    TypeContext Types;
    Signature Sig =
        cantFail(SignatureReader(*M, Types).read(*M->getFunction("f")));
    const Target &T = cantFail(findTarget(M->getTargetTriple()));
    const DataLayout &Layout = M->getDataLayout();
    Placement Placed =
        cantFail(T.place(Sig, cantFail(T.classify(Sig, Layout)), Layout));
    return describe(Placed.Result) + " | " +
           join(map_range(Placed.Arguments, describe), " | ");
  }

  static std::string describe(const ValuePlacement &Value) {
    SmallVector<std::string> Parts;
    for (const Location &L : Value.Locations)
      Parts.push_back(formatv("{0}:{1}+{2}",
                              L.Register.empty() ? "sp" + utostr(L.StackOffset)
                                                 : L.Register,
                              L.Offset, L.Size));
    return (Value.IsAddress ? "*" : "") + join(Parts, " ");
  }

  LLVMContext Context;
  std::unique_ptr<Module> M;
  LoweringStats Stats;
};

/// No convention of a supported target expands, so this one is made to.
class Expanding final : public Target {
  Expected<Classification> classify(const Signature &Sig,
                                    const DataLayout &Layout) const override {
    Classification Classes = cantFail(Inner.classify(Sig, Layout));
    for (auto [Argument, How] : zip(Sig.Arguments, Classes.Arguments))
      if (Argument.Abi->Is == AbiType::Record)
        How = Passing::expand();
    return Classes;
  }
  Expected<Placement> place(const Signature &Sig, const Classification &Classes,
                            const DataLayout &Layout) const override {
    return Inner.place(Sig, Classes, Layout);
  }
  const Target &Inner = cantFail(findTarget(Triple("x86_64-linux-gnu")));
};

TEST_F(LoweringTest, ExpandsIntoOneParameterForEachScalar) {
  parse(R"(
    %S = type { i8, { [2 x float] }, ptr }
    define [3 x i64] @f(%S %s, {} %none, i16 %narrow, ptr %p) {
      store %S %s, ptr %p
      %v = load %S, ptr %p
      %r = call [3 x i64] @f(%S %v, {} poison, i16 1, ptr nonnull %p)
      ret [3 x i64] %r
    })");
  Expanding Classifier;
  std::string IR = lower({.Classifier = &Classifier});
  EXPECT_THAT(IR, HasSubstr("%agg.result, i8 %s.coerce0, float %s.coerce1, "
                            "float %s.coerce2, ptr %s.coerce3, i16 signext"));
  EXPECT_THAT(IR, HasSubstr("ptr %p, i64 8\n  store float %s.coerce2"));
  EXPECT_THAT(IR, testing::ContainsRegex(
                      "%agg.result, i8 %[0-9]+, float %[0-9]+, float %[0-9]+, "
                      "ptr %[0-9]+, i16 signext 1, ptr nonnull %p"));
}

TEST_F(LoweringTest, CountsEachCopyThatItAvoids) {
  const char *Text = R"(
    define [3 x i64] @f([3 x i64] %a, [2 x i64] %b, ptr %p) {
      %r = alloca [3 x i64]
      %a.addr = alloca [3 x i64]
      store [3 x i64] %a, ptr %a.addr
      store [2 x i64] %b, ptr %p
      %v = load [3 x i64], ptr %a.addr
      call void %p([3 x i64] %v, ptr %r)
      %result = load [3 x i64], ptr %r
      ret [3 x i64] %result
    })";
  auto CountCopies = [&](bool Elide) {
    parse(Text);
    return StringRef(lower({Elide})).count("call void @llvm.memcpy");
  };
  EXPECT_EQ(CountCopies(false), 4U);
  EXPECT_EQ(Stats.CopiesRemoved, 0U);
  EXPECT_EQ(CountCopies(true), 0U);
  EXPECT_EQ(Stats.CopiesRemoved, 4U);
  EXPECT_EQ(Stats.BytesRemoved, 3 * 24U + 16);
}

TEST_F(LoweringTest, AArch64CopiesAnArgumentAndClipsItsRegister) {
  parse(R"(
    define void @f(ptr %p) {
      %big = load [3 x i64], ptr %p
      %odd = load [11 x i8], ptr %p
      call void %p([3 x i64] %big, [11 x i8] %odd)
      ret void
    })",
        "aarch64");
  std::string IR = lower();
  EXPECT_THAT(IR,
              HasSubstr("call void %p(ptr dead_on_return %slot, [2 x i64]"));
  EXPECT_THAT(IR, HasSubstr("load i24"));
}

TEST_F(LoweringTest, HandsOverAValueOnlyAtItsLastUse) {
  auto CountCopies = [&](const std::string &Between) {
    parse("declare i32 @setjmp() returns_twice\n"
          "define void @f(ptr %p, [3 x i64] %v) {\n" +
              Between + "\ncall void %p([3 x i64] %v)\nret void }",
          "aarch64");
    return StringRef(lower()).count("call void @llvm.memcpy");
  };
  EXPECT_EQ(CountCopies(""), 0U);
  EXPECT_GE(CountCopies("call void %p([3 x i64] %v)"), 1U);
  EXPECT_EQ(CountCopies("call i32 @setjmp()"), 1U);
}

TEST_F(LoweringTest, PlacesValuesOnX86) {
  EXPECT_EQ(place("declare {double, i32} @f({float, float, float}, [3 x i8])"),
            "xmm0:0+8 rax:8+4 | xmm0:0+8 xmm1:8+4 | rdi:0+3");
  EXPECT_EQ(place("declare [3 x i64] @f([2 x i64], [2 x i64], [3 x i64], i128, "
                  "i8, x86_fp80)"),
            "*rdi:0+8 | rsi:0+8 rdx:8+8 | rcx:0+8 r8:8+8 | sp0:0+24 | "
            "sp32:0+16 | r9:0+1 | sp48:0+10");
  EXPECT_EQ(place("declare <8 x float> @f(<8 x float>)"),
            "xmm0:0+16 xmm1:16+16 | sp0:0+32");
  EXPECT_EQ(
      place(R"(declare x86_fp80 @f(<8 x float>) "target-features"="+avx")"),
      "st0:0+10 | ymm0:0+32");
}

TEST_F(LoweringTest, PlacesValuesOnAArch64) {
  EXPECT_EQ(
      place("declare [3 x i64] @f(i8, {i128}, [3 x i64], [3 x i8])", "aarch64"),
      "*x8:0+8 | x0:0+1 | x2:0+8 x3:8+8 | *x4:0+8 | x5:0+3");
  EXPECT_EQ(place("declare [2 x float] @f([4 x half], [2 x double], "
                  "[3 x float], float)",
                  "aarch64"),
            "v0:0+4 v1:4+4 | v0:0+2 v1:2+2 v2:4+2 v3:6+2 | v4:0+8 v5:8+8 | "
            "sp0:0+12 | sp16:0+4");
}

/// A declaration that passes \p Depth levels of unions, each of two of the
/// next.
std::string nestUnions(unsigned Depth, StringRef Leaf) {
  std::string Text = "declare !abi.sig !{null, !0} void @f({i64})\n";
  for (unsigned I = 0; I != Depth; ++I)
    Text += formatv("!{0} = !{{!\"record union\", i64 8, i64 8, !{{!\"field\", "
                    "i64 0, !{1}}, !{{!\"field\", i64 0, !{1}}}\n",
                    I, I + 1);
  return Text + formatv("!{0} = !{{!\"{1}\", i64 8, i64 8}", Depth, Leaf).str();
}

TEST_F(LoweringTest, WalksSharedTypesOnce) {
  parse(nestUnions(MaxTypeDepth, "double"));
  EXPECT_THAT(lower(), HasSubstr("@f(double)"));
  parse(nestUnions(MaxTypeDepth, "double"), "aarch64");
  EXPECT_THAT(lower(), HasSubstr("@f([1 x double] alignstack(8))"));
  parse(nestUnions(MaxTypeDepth, "ptr"), "aarch64");
  EXPECT_THAT(lower(), HasSubstr("@f(ptr)"));
}

TEST_F(LoweringTest, RefusesTypesPastTheLimits) {
  parse(nestUnions(MaxTypeDepth + 1, "double"));
  EXPECT_THAT(lower(), HasSubstr("nested more than 256 levels"));
  parse("declare void @f(" + std::string(300, '{') + std::string(300, '}') +
        ")");
  EXPECT_THAT(lower(), HasSubstr("'f': a type is nested more than 256 levels"));
  parse("declare void @f([4611686018427387904 x i64])");
  EXPECT_THAT(lower(), HasSubstr("larger than 2^48 bytes"));
  parse("%Opaque = type opaque\ndeclare void @f({%Opaque})");
  EXPECT_THAT(lower(), HasSubstr("no C layout"));
}

TEST_F(LoweringTest, RefusesMalformedMetadata) {
  const std::pair<std::string, std::string> Cases[] = {
      {R"(!"i33")", "'i33' is not a type"},
      {R"(!"record")", "'record' has the wrong operands"},
      {R"(!"i32")", "argument 1 does not fit its LLVM type"},
      {R"(!"void")", "argument 1 does not fit its LLVM type"},
      {R"(null, null)", "more types than the signature"},
      {R"(null, i64 24)", "16, 32 or 64 bytes"},
      {R"(!{})", "'' is not a type"},
      {R"(!0)", "nested more than"},
      {R"(!{!"record odd", i64 8, i64 8})", "'odd' is not a property"},
      {R"(!{!"record", i64 8, i64 3})", "wrong operands"},
      {R"(!{!"record", i64 8, i64 8, null})", "not a kind of member"},
      {R"(!{!"record", i64 8, i64 8, !{!"field", i64 9, !"i8"}})", "not fit"},
      {R"(!{!"record", i64 8, i64 8, !{!"field", i64 4, !"i64"}})", "not fit"},
      {R"(!{!"array", i64 8, i64 8, i64 9, !"i8"})", "not fit"},
      {R"(!{!"vector", i64 8, i64 8, i64 2})", "not fit"},
      {R"(!{!"vector", i64 8, i64 8, i64 9, !"i8"})", "not fit"}};
  for (const auto &[Entry, Message] : Cases) {
    parse("declare !abi.sig !{null, " + Entry + "} void @f({i64})\n" +
          R"(!0 = !{!"atomic", i64 8, i64 8, !0})");
    EXPECT_THAT(lower(), HasSubstr(Message)) << Entry;
  }
}

TEST_F(LoweringTest, ReadsBackWhatItWrites) {
  parse("declare void @f([4 x i64])");
  TypeContext Types;
  auto Get = [&](AbiType T) { return cantFail(Types.get(std::move(T))); };
  const AbiType *Byte = Get({AbiType::Integer, 1});
  const AbiType *Odd = Get({AbiType::BitInt, 4, Align(4), true, 17});
  const AbiType *Bytes = Get({AbiType::Array, 3, Align(1), false, 3, Byte});
  const AbiType *Record =
      Get({.Is = AbiType::Record,
           .Size = 32,
           .Alignment = Align(32),
           .Flags = AbiType::CXX | AbiType::CallerDestroys,
           .NaturalAlignment = Align(4),
           .Members = {{Member::Base, Get({AbiType::Record, 1})},
                       {Member::UnnamedBitField, Odd, 3, 5},
                       {Member::OverlappingField, Bytes, 64}}});
  Function &F = *M->getFunction("f");
  SignatureWriter(*M).write(F, {.Arguments = {{Record}}, .VectorBytes = 64});
  Signature Read = cantFail(SignatureReader(*M, Types).read(F));
  EXPECT_EQ(Read.Result.Abi->Is, AbiType::Void);
  EXPECT_EQ(Read.Arguments[0].Abi, Record);
  EXPECT_EQ(Read.VectorBytes, 64U);
}

} // namespace
} // namespace abismith
