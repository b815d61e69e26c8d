#include "fuzz/emit/RuntimeChecks.h"

#include "oracle/runtime/Runtime.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace abismith::emit {

StringRef RuntimeChecks::declarations() {
  return R"(#define ABI_API __attribute__((nothrow))
extern int abi_one, abi_copies, abi_moves, abi_fuse;
extern union abi_value {
  long long i; float f; double d; long double l;
  const volatile void *p[2]; unsigned char bytes[16];
} abi_seen[];
extern void *abi_args[];
extern long abi_landing[], abi_registers[];
void abi_shim(void);
ABI_API void abi_check(int, const char *);
ABI_API void abi_made(const volatile void *);
ABI_API void abi_destroyed(const volatile void *);
ABI_API void abi_publish(const volatile void *, long);
ABI_API void *abi_guard(const void *, long);
ABI_API void abi_round(int);
ABI_API void abi_jump(void);
ABI_API void abi_fill(const unsigned *);
ABI_API void abi_callee(const unsigned *, void *, ...);
ABI_API void abi_result(const unsigned *, const void *);
ABI_API __attribute__((returns_twice)) int _setjmp(void *);
#define setjmp _setjmp)";
}

/// Stores the value in abi_seen, and returns the letter that abi_check needs.
static char store(Code &Out, const Fact &F, size_t Index) {
  std::string Seen = "abi_seen[" + utostr(Index) + "]";
  switch (F.Is) {
  case Fact::Signed:
  case Fact::Unsigned:
    Out.line(Seen + ".i = " + F.Actual + ";");
    return F.Is == Fact::Signed ? 's' : 'u';
  case Fact::Opaque:
    Out.line(Seen + ".i = " + F.Actual + " == " + F.Wanted + ";");
    return 'u';
  case Fact::Pointer:
    Out.line(Seen + ".p[0] = " + F.Actual + ", " + Seen +
             ".p[1] = " + F.Wanted + ";");
    return 'p';
  case Fact::Floating:
    break;
  }
  StringRef Field = StringSwitch<StringRef>(F.Type)
                        .Case("float", ".f")
                        .Case("double", ".d")
                        .Case("long double", ".l")
                        .Default("");
  if (Field.empty())
    Out.line("{ " + F.Type + " bits = " + F.Actual + "; __builtin_memcpy(&" +
             Seen + ", &bits, sizeof bits); }");
  else
    Out.line(Seen + Field + " = " + F.Actual + ";");
  return 'b';
}

void RuntimeChecks::expect(Code &Out, Concern Of, ArrayRef<Fact> All) {
  while (!All.empty()) {
    ArrayRef<Fact> Some = All.take_front(ABI_SEEN_COUNT);
    All = All.drop_front(Some.size());
    std::string Text;
    for (auto [Index, F] : enumerate(Some)) {
      Text += store(Out, F, Index);
      Text += F.Path + "=";
      for (unsigned Bit = 0; Bit < F.Bits.getBitWidth(); Bit += 8)
        Text += utohexstr(F.Bits.extractBitsAsZExtValue(8, Bit), true, 2);
      Text += ';';
    }
    Out.line("abi_check(" + Twine(int(Of == Concern::Neighbour)) + ", \"" +
             Text + "\");");
  }
}

std::string RuntimeChecks::use(Helper Which) {
  static constexpr const char *Names[] = {
      "abi_one",     "abi_fuse", "abi_publish", "abi_guard",
      "abi_landing", "abi_jump", "abi_shim",    "abi_registers"};
  return Names[unsigned(Which)];
}

std::string RuntimeChecks::report(Event E) {
  std::string Text = E.What == Event::Copy   ? " ++abi_copies;"
                     : E.What == Event::Move ? " ++abi_moves;"
                                             : "";
  if (!E.Tracked)
    return Text;
  return Text + (E.What == Event::Destroy ? " abi_destroyed(" : " abi_made(") +
         (E.Relocatable ? "0);" : "this);");
}

void RuntimeChecks::openRounds(Code &Out) {
  Out.open("for (int round = 0; round < " + Twine(ABI_ROUNDS) +
           " * abi_one; ++round)");
  Out.line("abi_round(round);");
}

} // namespace abismith::emit
