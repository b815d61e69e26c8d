#include "fuzz/emit/PlainChecks.h"

#include "oracle/runtime/Runtime.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace abismith::emit {

static std::string isWrong(const Fact &F) {
  if (F.Is != Fact::Pointer || F.Bits == 1)
    return F.Actual + " != " + F.Wanted;
  return "(unsigned long)" + F.Actual + " - (unsigned long)" + F.Wanted +
         " >= " + utostr(F.Bits.getZExtValue());
}

std::string anyIsWrong(ArrayRef<Fact> All) {
  return join(map_to_vector(All, isWrong), " || ");
}

void PlainChecks::expect(Code &Out, Concern, ArrayRef<Fact> All) {
  constexpr size_t LineWidth = 100;
  std::string Line;
  auto Flush = [&] {
    if (!Line.empty())
      Out.line("bad |= " + std::exchange(Line, "") + ";");
  };
  for (const Fact &F : All) {
    // A comparison alone would be folded into one of the narrow type.
    if (F.Extended) {
      Widens = true;
      Out.line("wide = " + F.Actual + ", bad |= wide != " + F.Wanted + ";");
      continue;
    }
    std::string Test = isWrong(F);
    if (Line.size() + Test.size() > LineWidth)
      Flush();
    Line += (Line.empty() ? "" : " || ") + Test;
  }
  Flush();
}

std::string PlainChecks::use(Helper Which) {
  static constexpr const char *Names[] = {
      "one",     "fuse", "publish",  "at_page_end",
      "landing", "jump", "abi_shim", "abi_registers"};
  Used.insert(Which);
  return Names[unsigned(Which)];
}

/// The addresses of the live objects add up to `alive`.
std::string PlainChecks::report(Event E) {
  if (!E.Tracked)
    return "";
  Ledger = true;
  return std::string(E.What == Event::Destroy ? " alive -= " : " alive += ") +
         (E.Relocatable ? "1;" : "(unsigned long)this;");
}

void PlainChecks::openRounds(Code &Out) {
  Out.open("for (int round = 0; round < 1000000; ++round)");
}

std::string PlainChecks::variables(bool Define) const {
  std::string Text = "int bad";
  if (Used.contains(Helper::One))
    Text += Define ? ", one = 1" : ", one";
  if (Used.contains(Helper::Fuse))
    Text += ", fuse";
  const char *Next = Define ? "; " : "; extern ";
  if (Ledger)
    Text += Next + std::string("unsigned long alive");
  if (Widens)
    Text += Next + std::string("volatile long long wide");
  if (Used.contains(Helper::Landing))
    Text += Next + std::string("jmp_buf landing");
  return Text + ";";
}

void PlainChecks::writeDeclarations(Code &Out) const {
  if (Used.contains(Helper::Landing))
    Out.line("#include <setjmp.h>");
  if (Used.contains(Helper::Guard))
    Out.line("#include <string.h>\n#include <sys/mman.h>");
  Out.line("extern " + variables(false));
  if (Used.contains(Helper::Publish))
    Out.line("void publish(const volatile void *object, long align);");
  if (Used.contains(Helper::Jump))
    Out.line("void jump(void);");
}

void PlainChecks::writeCalleeSupport(Code &Out) const {
  Out.line(variables(true));
}

void PlainChecks::writeCallerSupport(Code &Out) const {
  if (Used.contains(Helper::Publish))
    Out.line("void publish(const volatile void *object, long align) "
             "{ bad |= (unsigned long)object % align != 0; }");
  if (Used.contains(Helper::Jump))
    Out.line("void jump(void) { longjmp(landing, 1); }");
  if (Used.contains(Helper::Shim)) {
    Out.line("long abi_registers[" + Twine(ABI_REGISTER_COUNT) +
             "]; void abi_shim(void) __asm__(\"abi_shim\");");
    Out.line("__asm__(");
    for (StringRef Line : split(StringRef(ABI_SHIM).rtrim(), '\n'))
      Out.line("  \"" + Line + "\\n\"");
    Out.line(");");
  }
  if (!Used.contains(Helper::Guard))
    return;
  Out.open("__attribute__((noinline)) void *at_page_end(const void *object, "
           "long size)");
  Out.line("char *pages = (char *)mmap(0, 2 << 16, PROT_NONE, "
           "MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);");
  Out.line("mprotect(pages, 1 << 16, PROT_READ | PROT_WRITE);");
  Out.line("return memcpy(pages + (1 << 16) - size, object, size);");
  Out.close();
}

StringRef PlainChecks::verdict() const {
  return Ledger ? "bad || alive" : "bad";
}

} // namespace abismith::emit
