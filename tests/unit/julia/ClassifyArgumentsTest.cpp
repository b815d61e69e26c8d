#include "lowering/arguments/ClassifyArguments.h"
#include "lowering/julia/Record.h"
#include "lowering/llvmcall/LLVMCall.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace abismith;
using testing::HasSubstr;

namespace {

std::string show(Expected<ArgumentMap> Map) {
  return Map ? Map->describe() : toString(Map.takeError());
}

class Arguments : public testing::Test {
protected:
  Function *declare(StringRef Define) {
    auto &M = Modules.emplace_back(std::make_unique<Module>("", Context));
    return cantFail(julia::parseDefine(Define, *M));
  }

  LLVMContext Context;
  std::vector<std::unique_ptr<Module>> Modules;
};

class CArguments : public Arguments {
protected:
  /// The map of a function whose type is \p Bare in value form.
  std::string classify(StringRef Bare, const Evidence &Known = {},
                       bool HasResult = true) {
    auto Get = [&](Type *IR) {
      return ValueType{cantFail(Types.get(IR, Layout)), IR};
    };
    FunctionType *Source = declare(Bare)->getFunctionType();
    Signature Sig{.NumFixed = Source->getNumParams()};
    if (HasResult)
      Sig.Result = Get(Source->getReturnType());
    append_range(Sig.Arguments, map_range(Source->params(), Get));
    return show(classifyArguments(
        CSignature{Sig, cantFail(findTarget(X86)), Layout}, Known));
  }

  Triple X86{"x86_64-linux-gnu"};
  DataLayout Layout{X86.computeDataLayout()};
  TypeContext Types;
};

TEST_F(CArguments, MapsPiecesAddressesAndEmptyArguments) {
  EXPECT_EQ(classify("define {i64, i64, i64} @f({}, {i64, double}, "
                     "{i64, i64, i64})"),
            "(sret, by_value 1, by_value 1, by_ref 2)");
}

TEST_F(CArguments, AStatedSlotTakesARegister) {
  StringRef Bare = "define void @f(i64, i64, i64, i64, {i64, i64})";
  EXPECT_THAT(classify(Bare, {.HiddenSlots = 0}, /*HasResult=*/false),
              testing::EndsWith("by_value 4, by_value 4)"));
  EXPECT_THAT(classify(Bare, {.HiddenSlots = 1}, /*HasResult=*/false),
              testing::EndsWith("by_value 3, by_ref 4)"));
  EXPECT_THAT(classify(Bare, {.HiddenSlots = 2}, /*HasResult=*/false),
              HasSubstr("expected at most 1 hidden slot"));
  EXPECT_THAT(classify(Bare, {}, /*HasResult=*/false), HasSubstr("not known"));
}

TEST_F(CArguments, ReadsAndChecksTheFunction) {
  Function *F = declare("define void @f(ptr sret([3 x i64]), ptr)");
  EXPECT_EQ(classify("define void @f(ptr)", {.Lowered = F}, false),
            "(sret, by_value 0)");
  EXPECT_EQ(classify("define void @f(ptr, ptr)", {.Lowered = F}),
            "expected no hidden slot from the source types, but the function's "
            "attributes show 1 hidden slot (sret)");
}

/// `meta(a, out, cond) = if cond; out[] = a; end`.
class Meta : public Arguments {
protected:
  const julia::Type *add(julia::Description D) {
    return cantFail(Types.add(std::move(D)));
  }

  using T = julia::Type;
  julia::TypeContext Types{cantFail(julia::findRelease("1.12.5"))};
  const T *Nothing = add({T::Struct, "Nothing"});
  const T *Float64 = add({T::Primitive, "Float64", T::Float, 8, 8});
  const T *Result = add({.Is = T::Union, .Members = {Nothing, Float64}});
  julia::Signature Sig{&Types.release(),
                       {add({T::Struct, "typeof(meta)"}), Float64,
                        add({T::Opaque, "Base.RefValue{Float64}"}),
                        add({T::Primitive, "Bool", T::Bool, 1})},
                       Result};
};

TEST_F(Meta, RefusesEvidenceThatConflicts) {
  EXPECT_EQ(show(classifyArguments(Sig, {.HiddenSlots = 0})),
            "expected 1 hidden slot (union_buffer) from the source types, but "
            "0 were stated");
  Function *Short = declare("define {ptr addrspace(10), i8} @f(ptr, double, "
                            "ptr addrspace(10), i8)");
  EXPECT_EQ(show(classifyArguments(Sig, {.Lowered = Short})),
            "expected 5 parameters (union_buffer, pgcstack, by_value 1, boxed "
            "2, by_value 3), but @f has 4");
  Sig.AllowsGCStack = false;
  EXPECT_EQ(show(classifyArguments(Sig, {.Lowered = Short})),
            "(union_buffer, by_value 1, boxed 2, by_value 3)");
}

TEST_F(Meta, TakesStatedSlotsWhenTheResultIsUnknown) {
  Sig.Result = nullptr;
  EXPECT_EQ(show(classifyArguments(Sig, {.HiddenSlots = 2})),
            "(sret, return_roots, pgcstack, by_value 1, boxed 2, by_value 3)");
  EXPECT_THAT(show(classifyArguments(Sig, {.HiddenSlots = 3})),
              HasSubstr("expected 0, 1 or 2"));
}

TEST_F(Meta, RunsThroughTheDerivedMap) {
  auto Text = MemoryBuffer::getFile("corpus/julia/meta.ir");
  SMDiagnostic Problem;
  auto M = parseAssemblyString((*Text)->getBuffer(), Problem, Context);
  ASSERT_TRUE(M) << Problem.getMessage().str();
  Function *F = M->getFunction("julia_meta");
  ArgumentMap Map = cantFail(classifyArguments(Sig, {.Lowered = F}));

  using enum ParameterRole;
  std::vector<std::string> Operands(Map.Parameters.size());
  Operands[*Map.find(UnionBuffer)] = "ptr %0";
  Operands[*Map.find(PGCStack)] = "ptr swiftself %1";
  Operands[*Map.find(ByValue, 1)] = "double %2";
  Operands[*Map.find(Boxed, 2)] = "ptr %3";
  Operands[*Map.find(ByValue, 3)] = "i8 zeroext %4";
  auto Call =
      cantFail(llvmcall<uint8_t(double *, void *, double, double *, uint8_t)>(
          (*Text)->getBuffer(),
          "%pair = call swiftcc {ptr, i8} @julia_meta(" + join(Operands, ", ") +
              ") \"abi-lowered\"\n"
              "%selector = extractvalue {ptr, i8} %pair, 1\n"
              "ret i8 %selector"));

  // The safepoint is reached through pointers that all lead into this block.
  std::array<void *, 64> Task;
  void *Middle = static_cast<void *>(&Task[32]);
  Task.fill(Middle);
  double Buffer = -1, Out = -1;
  EXPECT_EQ(Call(&Buffer, Middle, 2.5, &Out, false),
            julia::getSelector(*Result, *Nothing));
  EXPECT_EQ(std::pair(Buffer, Out), std::pair(-1.0, -1.0));
  EXPECT_EQ(Call(&Buffer, Middle, 2.5, &Out, true),
            julia::getSelector(*Result, *Float64));
  EXPECT_EQ(std::pair(Buffer, Out), std::pair(2.5, 2.5));
  EXPECT_EQ(julia::getSelector(*Result, *Float64), 2U);
}

TEST(Release, IsRefusedByName) {
  for (const char *Version : {"1.7.3", "1.1", "1.120.0"})
    EXPECT_EQ(toString(julia::findRelease(Version).takeError()),
              "Julia " + std::string(Version) +
                  " is not supported; the known releases are 1.6, 1.10, 1.12");
}

} // namespace
