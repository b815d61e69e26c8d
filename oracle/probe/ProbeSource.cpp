#include "oracle/probe/ProbeSource.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace abismith {
namespace {

constexpr StringLiteral Preamble = R"(
#ifdef CALLEE
#include <stdarg.h>
#ifdef __cplusplus
#define ABI_ADDRESS(x) &reinterpret_cast<const volatile char &>(x)
extern "C" {
#else
#define ABI_ADDRESS(x) &(x)
#endif
#define ABI_SEE(x) abi_probe_see(ABI_ADDRESS(x), sizeof(x))
typedef void (*abi_probe_function)(void);
void abi_probe_see(const volatile void *, unsigned long);
void abi_probe_leave(void);
void abi_probe_number(const char *, long);
void abi_probe_arguments(const char *, abi_probe_function);
void abi_probe_result(const char *, abi_probe_function);
void abi_probe_all(void);
extern abi_probe_function volatile abi_probe_source;
#ifdef __cplusplus
}
#endif
static volatile unsigned abi_probe_word;
static volatile unsigned char abi_probe_bytes[4096] __attribute__((aligned(64)));
static abi_probe_function volatile abi_probe_target;
static void abi_probe_keep(unsigned word) { abi_probe_word = word; }
)";

std::string typeOf(const CrossingValue &V) {
  return "__typeof__(" + V.StandIn + ")";
}

class ProbeWriter {
public:
  /// The callee never returns, so it need not be able to make its result.
  void arguments(size_t F, const Crossing &C) {
    std::vector<std::string> Parameters;
    std::string Body;
    if (C.HasThis)
      Parameters.push_back("void *self");
    for (auto [A, V] : enumerate(C.Arguments)) {
      if (A < C.NumFixed)
        Parameters.push_back(formatv("{0} a{1}", typeOf(V), A));
      if (A == C.NumFixed)
        Body += formatv("va_list rest; va_start(rest, a{0}); ", A - 1);
      if (A >= C.NumFixed)
        Body += formatv("{0} a{1} = va_arg(rest, {0}); ", typeOf(V), A);
      Body += formatv("ABI_SEE(a{0}); ", A);
    }
    if (C.IsVariadic)
      Parameters.push_back("...");
    Definitions += formatv("{0} static {1} abi_callee{2}({3}) {{ {4}for (;;) "
                           "abi_probe_leave(); }\n",
                           C.Attributes, C.Result ? typeOf(*C.Result) : "void",
                           F, join(Parameters, ", "), Body);
    Calls += formatv("abi_probe_arguments(\"argument {0}\", "
                     "(abi_probe_function)abi_callee{0});\n",
                     F);
  }

  void result(size_t F, const Crossing &C) {
    Definitions += formatv(
        "{0} static void abi_caller{1}(void) {{ {2} r = (({2} (*)(void))"
        "abi_probe_source)(); ABI_SEE(r); abi_probe_leave(); }\n",
        C.Attributes, F, typeOf(*C.Result));
    Calls += formatv("abi_probe_result(\"result {0}\", abi_caller{0});\n", F);
  }

  /// The value is 1 in a word whose upper half is dirty.
  void extension(size_t F, size_t A, const CrossingValue &V) {
    Definitions += formatv(
        R"(static unsigned abi_widen{0}_{1}({2} v) {{ return (unsigned)v; }
static void abi_narrow{0}_{1}(unsigned word) {{
  abi_probe_target = (abi_probe_function)abi_probe_keep;
  ((void (*)({2}))abi_probe_target)(({2})word);
}
)",
        F, A, typeOf(V));
    Calls += formatv(R"(abi_probe_word = 0x7a7a0001;
abi_probe_target = (abi_probe_function)abi_widen{0}_{1};
abi_probe_number("trusts {0} {1}", ((unsigned (*)(unsigned))abi_probe_target)(abi_probe_word) != 1);
abi_probe_target = (abi_probe_function)abi_narrow{0}_{1};
((void (*)(unsigned))abi_probe_target)(abi_probe_word);
abi_probe_number("dirty {0} {1}", abi_probe_word != 1);
)",
                     F, A);
  }

  void layout(size_t R, const CrossingRecord &Record) {
    Calls += formatv(R"({{ typedef __typeof__({1}) type;
volatile type *object = (volatile type *)abi_probe_bytes; long bit;
abi_probe_number("size {0}", sizeof(type));
abi_probe_number("alignment {0}", __alignof__(type));
)",
                     R, Record.Spelling);
    for (const auto &[Name, IsBitField] : Record.Fields)
      Calls +=
          formatv(IsBitField ? R"(if (sizeof(type) <= sizeof abi_probe_bytes)
  for (bit = 0; bit < 8 * (long)sizeof(type); ++bit) {{
    abi_probe_bytes[bit / 8] = 1 << bit % 8;
    long set = (long)object->{1};
    abi_probe_bytes[bit / 8] = 0;
    if (set) {{ abi_probe_number("bit {0} {1}", bit); break; }
  }
)"
                             : R"(abi_probe_number("offset {0} {1}",
  (const volatile char *)ABI_ADDRESS(object->{1}) - (volatile char *)object);
)",
                  R, Name);
    Calls += "}\n";
  }

  std::string text() const {
    return (Preamble + Definitions + "void abi_probe_all(void) {\n" + Calls +
            "}\n#endif\n")
        .str();
  }

private:
  std::string Definitions, Calls;
};

} // namespace

Program addProbes(Program P, const Crossings &Found) {
  ProbeWriter Write;
  for (auto [R, Record] : enumerate(Found.Records))
    Write.layout(R, Record);
  for (auto [F, C] : enumerate(Found.Functions)) {
    if (C.Result)
      Write.result(F, C);
    if (C.NumFixed)
      Write.arguments(F, C);
    for (auto [A, V] : enumerate(C.Arguments))
      if (V.IsNarrow)
        Write.extension(F, A, V);
  }
  P.Text += Write.text();
  return P;
}

} // namespace abismith
