#include "fuzz/csmith/Checksum.h"

using namespace llvm;

namespace abismith {

static constexpr StringLiteral MainOpening = R"(
#ifndef CALLEE
int printf(const char *, ...);
int main(void) {
  run();
  printf("checksum = 0x%llX\n", (unsigned long long)checksum);
  return )";
static constexpr StringLiteral MainClosing = ";\n}\n#endif\n";

static Program withMain(StringRef Body, const Twine &Status) {
  return {"csmith.c", (Body + MainOpening + Status + MainClosing).str()};
}

Program printingChecksum(StringRef Body) { return withMain(Body, "0"); }

Program expectingChecksum(StringRef Body, StringRef Output) {
  return withMain(Body,
                  "checksum != " + Output.rtrim().rsplit(' ').second + "ULL");
}

std::optional<StringRef> bodyBeforeChecksum(StringRef Text) {
  auto [Body, Status] = Text.rsplit(MainOpening);
  if (Status.consume_back(MainClosing) && !Status.contains('\n'))
    return Body;
  return std::nullopt;
}

} // namespace abismith
