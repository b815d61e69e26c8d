#include "fuzz/export/Export.h"

#include "fuzz/case/Normalise.h"
#include "fuzz/emit/Emit.h"
#include "fuzz/export/Values.h"
#include "fuzz/typed/JudgeCases.h"
#include "oracle/support/Errors.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith {

static constexpr const char *Prelude = R"(int printf(const char *, ...);
int fflush(void *);

static void show(const char *bytes, const char *mask, int size) {
  for (int i = 0; i < size; ++i)
    printf(mask[i] ? "%02x" : "..", bytes[i] & mask[i] & 0xff);
}

static int differs(const char *what, const void *at, const char *bytes,
                   const char *mask, int size) {
  const char *actual = at;
  for (int i = 0; i < size; ++i)
    if ((actual[i] ^ bytes[i]) & mask[i]) {
      printf("%s: expected ", what), show(bytes, mask, size);
      printf(", actual "), show(actual, mask, size);
      printf("\n"), fflush(0);
      return 1;
    }
  return 0;
}

#define DIFFERS(what, object, sample) \
  differs(what, (void *)&object, sample.bytes, sample##_mask, sizeof object)

)";

Error restrictToSignatures(Policy &P) {
  P.Allowed = P.Allowed - FeatureSet{Feature::CXX, Feature::CXX20,
                                     Feature::Variadic, Feature::TargetAVX};
  // Clang describes the cases, and it crashes on this (docs/bugs.md).
  if (P.Target == Arch::X86_64)
    P.Allowed = P.Allowed - FeatureSet{Feature::ZeroSizeElements};
  return checkPolicy(P);
}

Case signatureOf(const Case &C) {
  Case Bare{C.Target, C.Lang, C.Result};
  for (const model::Argument &A : C.Arguments)
    Bare.Arguments.push_back({A.Ty});
  model::normalise(Bare);
  return Bare;
}

static std::string quote(ArrayRef<uint8_t> Bytes) {
  std::string Text = "\"";
  for (uint8_t Byte : Bytes)
    Text += "\\x" + toHex(Byte, /*LowerCase=*/true);
  return Text + "\"";
}

namespace {

/// Writes the parts of the source that belong to one case.
class CaseExporter {
public:
  CaseExporter(const DeclaredFunction &Function, std::string Name)
      : Function(Function), Name(std::move(Name)) {}

  json::Object run() {
    json::Array Arguments;
    for (auto [I, Type] : enumerate(Function.Arguments)) {
      std::string Local = "a" + utostr(I);
      Arguments.push_back(
          addSample(Local, Type.Type, *Function.Sig.Arguments[I].Abi, I + 1));
      Parameters.push_back(Type.Type + " " + Local);
      Operands.push_back(Name + "_" + Local + ".value");
      Checks += formatv("  {0}_failures += DIFFERS(\"{0} argument {1}\", a{1}, "
                        "{0}_a{1});\n",
                        Name, I);
    }
    const AbiType &Result = *Function.Sig.Result.Abi;
    Returns = Result.Is != AbiType::Void;
    return json::Object{
        {"name", Name},
        {"arguments", std::move(Arguments)},
        {"result", Returns
                       ? addSample("result", Function.Result.Type, Result, 0)
                       : nullptr}};
  }

  std::string getSource() const {
    const std::string &Result = Function.Result.Type;
    std::string List = Parameters.empty() ? "void" : join(Parameters, ", ");
    std::string Call = "f(" + join(Operands, ", ") + ")";
    return formatv(R"({1}extern int {0}_failures;
{2} {0}_f({3});

#if defined(CALLEE) || defined(LIBRARY)
int {0}_failures;
{2} {0}_f({3}) {{
{4}{5}}
#endif

#ifndef CALLEE
int {0}_call({2} (*f)({3})) {{
{6}}
#endif

)",
                   Name, Samples, Result, List, Checks,
                   Returns ? "  return " + Name + "_result.value;\n" : "",
                   Returns
                       ? formatv("  {0} result = {1};\n  return DIFFERS(\"{2} "
                                 "result\", result, {2}_result);\n",
                                 Result, Call, Name)
                             .str()
                       : "  " + Call + ";\n  return 0;\n");
  }

private:
  json::Value addSample(StringRef Suffix, StringRef Spelled,
                        const AbiType &Type, unsigned Slot) {
    Sample Value = makeSample(Type, Slot);
    Samples +=
        formatv("static const union {{ char bytes[{0}]; {1} value; } "
                "{2}_{3} = {{{4}};\nstatic const char {2}_{3}_mask[] = {5};\n",
                Type.Size + 1, Spelled, Name, Suffix, quote(Value.Bytes),
                quote(Value.Mask));
    return json::Object{{"c_type", Spelled.str()},
                        {"type", describeType(Type)},
                        {"bytes", toHex(Value.Bytes, /*LowerCase=*/true)},
                        {"mask", toHex(Value.Mask, /*LowerCase=*/true)}};
  }

  const DeclaredFunction &Function;
  std::string Name, Samples, Checks;
  std::vector<std::string> Parameters, Operands;
  bool Returns = false;
};

} // namespace

/// The types of \p Declarations, without its prototypes and line markers.
static std::string keepTypes(StringRef Declarations) {
  std::string Types;
  for (StringRef Line : split(Declarations, '\n'))
    if (!Line.contains("_f(") && !Line.starts_with("#line"))
      Types += Line.str() + "\n";
  return Types;
}

Expected<ExportedCases> exportCases(ArrayRef<Case> Cases,
                                    const ExportOptions &Options) {
  Program Declared = emitDeclarations(Cases);
  Declared.addFlags(Options.Flags);
  LLVMContext Context;
  TypeContext Types;
  Expected<Declarations> All =
      describeSignatures(Declared, Options.Target, Context, Types);
  if (!All)
    return All.takeError();
  if (All->Functions.size() != Cases.size())
    return harnessError("{0} cases declare {1} functions", Cases.size(),
                        All->Functions.size());

  ExportedCases Out{Prelude + keepTypes(Declared.Text)};
  std::string Main;
  for (auto [Index, C, Function] : enumerate(Cases, All->Functions)) {
    if (!Function.Skipped.empty())
      return harnessError("cannot export {0}: {1}", describe(C),
                          Function.Skipped);
    std::string Name = "c" + utostr(Options.FirstNumber + Index);
    Function.Name = Name + "_f";
    CaseExporter Exporter(Function, Name);
    json::Object Description = Exporter.run();
    Description["target"] = All->Triple.str();
    Description["features"] = featureNames(featuresOf(C));
    if (Options.Place)
      Description["placement"] = Options.Place(Function, All->Layout);
    Out.Descriptions.push_back(std::move(Description));
    Out.Source += Exporter.getSource();
    Main += formatv(
        "  failures += {0}_call({0}_f);\n  failures += {0}_failures;\n", Name);
  }
  Out.Source += "#if !defined(CALLEE) && !defined(LIBRARY)\n"
                "int main(void) {\n  int failures = 0;\n" +
                Main + "  return failures != 0;\n}\n#endif\n";
  return Out;
}

} // namespace abismith
