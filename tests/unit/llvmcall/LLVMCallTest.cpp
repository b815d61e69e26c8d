#include "lowering/llvmcall/LLVMCall.h"
#include "lowering/Lowering.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/Host.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace abismith;
using testing::HasSubstr;

namespace {

struct Matrix4x4 {
  double Cells[16];
};
struct Sample {
  int8_t Tag;
  double Weight;
};
struct Empty {};
using Double4 = double __attribute__((vector_size(32)));

} // namespace

template <> struct abismith::IRType<Matrix4x4> : IRStruct<double[16]> {
  static constexpr auto Name = "Matrix4x4";
};
template <> struct abismith::IRType<Sample> : IRStruct<int8_t, double> {};
template <> struct abismith::IRType<Empty> : IRStruct<> {};

namespace {

constexpr StringLiteral CallCbrt = "%2 = call double @cbrt(double %0)\n"
                                   "ret double %2";

TEST(LLVMCall, TransposesAMatrix) {
  auto Transpose = cantFail(llvmcall<Matrix4x4(Matrix4x4)>(R"(
    %slot = alloca %Matrix4x4
    store %Matrix4x4 %0, ptr %slot
    %rows = load <16 x double>, ptr %slot, align 8
    %columns = shufflevector <16 x double> %rows, <16 x double> poison,
        <16 x i32> <i32 0, i32 4, i32 8, i32 12, i32 1, i32 5, i32 9, i32 13,
                    i32 2, i32 6, i32 10, i32 14, i32 3, i32 7, i32 11, i32 15>
    store <16 x double> %columns, ptr %slot, align 8
    %result = load %Matrix4x4, ptr %slot
    ret %Matrix4x4 %result)"));
  Matrix4x4 In;
  std::iota(In.Cells, In.Cells + 16, 1.0);
  Matrix4x4 Out = Transpose(In);
  for (unsigned I = 0; I != 16; ++I)
    EXPECT_EQ(Out.Cells[I], In.Cells[I % 4 * 4 + I / 4]);
}

TEST(LLVMCall, ReturnsAWideVector) {
  auto Row = cantFail(llvmcall<Double4(Matrix4x4, Double4)>(R"(
    %slot = alloca %Matrix4x4
    store %Matrix4x4 %0, ptr %slot
    %row = load <4 x double>, ptr %slot, align 8
    %sum = fadd <4 x double> %row, %1
    ret <4 x double> %sum)"));
  Double4 Sum = Row({{1, 2, 3, 4}}, Double4{10, 20, 30, 40});
  for (unsigned I = 0; I != 4; ++I)
    EXPECT_EQ(Sum[I], 11 * (I + 1));
}

TEST(LLVMCall, PassesEmptyNarrowAndMixedValues) {
  auto Make =
      cantFail(llvmcall<Sample(Empty, uint8_t, std::array<float, 2>)>(R"(
    %wide = uitofp i8 %1 to float
    %scale = extractvalue [2 x float] %2, 1
    %product = fmul float %wide, %scale
    %weight = fpext float %product to double
    %sample = insertvalue {i8, double} {i8 -3, double 0.0}, double %weight, 1
    ret {i8, double} %sample)"));
  Sample S = Make({}, 200, {0, 0.5});
  EXPECT_EQ(S.Tag, -3);
  EXPECT_EQ(S.Weight, 100);
}

TEST(LLVMCall, RunsAModulesEntryOrAFunction) {
  StringRef Text = R"(
    %Pair = type {i8, double}
    define internal double @half(double %x) {
      %y = fmul double %x, 0.5
      ret double %y
    }
    define fastcc double @weigh(%Pair %p) {
      %w = extractvalue %Pair %p, 1
      %h = call double @half(double %w)
      ret double %h
    })";
  EXPECT_EQ(
      cantFail(llvmcall<double(Sample)>(Text, EntryPoint{"weigh"}))({1, 9}),
      4.5);
  LLVMContext Context;
  SMDiagnostic Problem;
  auto M = parseAssemblyString(Text, Problem, Context);
  EXPECT_EQ(cantFail(llvmcall<double(Sample)>(M->getFunction("weigh")))({1, 7}),
            3.5);
}

class SharedModule : public testing::Test {
protected:
  SharedModule() {
    M.setTargetTriple(Triple(sys::getProcessTriple()));
    M.setDataLayout(M.getTargetTriple().computeDataLayout());
  }
  void TearDown() override { EXPECT_FALSE(verifyModule(M, &errs())); }
  std::string print() const { return formatv("{0}", M); }

  LLVMContext Context;
  Module M{"shared", Context};
};

TEST_F(SharedModule, MergesEverySpellingOfADeclaration) {
  cantFail(
      llvmcall<double(double)>(M, "declare double @cbrt(double)", CallCbrt));
  cantFail(llvmcall<double(double)>(
      M, "declare noundef double @\"cbrt\"( double %x ) nounwind", CallCbrt));
  EXPECT_EQ(M.size(), 3U);
  EXPECT_EQ(M.getFunction("cbrt")->getNumUses(), 2U);
}

TEST_F(SharedModule, IsUntouchedByAConflict) {
  cantFail(llvmcall<void()>(M, "declare float @cbrt(float)", "ret void"));
  std::string Before = print();
  auto Second = llvmcall<double(double)>(
      M, "declare void @other()\n  declare double @cbrt(double)", CallCbrt);
  EXPECT_THAT(toString(Second.takeError()),
              HasSubstr("declarations:2:18: 'declare double @cbrt(double)' "
                        "conflicts with 'declare float @cbrt(float)'"));
  EXPECT_EQ(print(), Before);
}

TEST_F(SharedModule, KeepsHelpersOfOneNameApart) {
  auto Add = [&](int Value) {
    return cantFail(llvmcall<int()>(
        M, formatv("define i32 @helper() {{ ret i32 {0} }", Value).str(),
        "%1 = call i32 @helper()\nret i32 %1"));
  };
  Function *First = Add(1), *Second = Add(2);
  EXPECT_EQ(cantFail(llvmcall<int()>(First))(), 1);
  EXPECT_EQ(cantFail(llvmcall<int()>(Second))(), 2);
}

TEST_F(SharedModule, MergesWithADeclarationThatWasLowered) {
  StringRef Declarations =
      "%Div = type {i32, i32}\ndeclare %Div @div(i32, i32)";
  StringRef Body = "%3 = call %Div @div(i32 %0, i32 %1)\n"
                   "%4 = extractvalue %Div %3, 1\nret i32 %4";
  cantFail(llvmcall<int(int, int)>(M, Declarations, Body));
  cantFail(lowerModule(M));
  Function *F = cantFail(llvmcall<int(int, int)>(M, Declarations, Body));
  EXPECT_EQ(cantFail(compileFunction(*F)).as<int(int, int)>()(17, 5), 2);
}

TEST_F(SharedModule, CallsAFunctionThatIsPrivateToIt) {
  Function *Host = cantFail(llvmcall<int()>(M, "ret i32 7"));
  Host->setName("host");
  Host->setLinkage(Function::InternalLinkage);
  Function *F = cantFail(llvmcall<int()>(M, "declare i32 @host()",
                                         "%1 = call i32 @host()\nret i32 %1"));
  EXPECT_TRUE(Host->hasLocalLinkage());
  EXPECT_EQ(cantFail(llvmcall<int()>(F))(), 7);
}

} // namespace
