#include "harness/output/FindingText.h"

#include "fuzz/findings/Rules.h"

#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

#include <set>

using namespace llvm;

namespace abismith {

using Words = std::vector<std::string>;

StringRef headline(FailureKind Kind) {
  switch (Kind) {
  case FailureKind::Value:
    return "wrong value";
  case FailureKind::Identity:
    return "object moved, leaked or destroyed twice";
  case FailureKind::Neighbour:
    return "neighbouring memory changed";
  case FailureKind::Crash:
    return "crash";
  case FailureKind::Hang:
    return "hang";
  case FailureKind::Exit:
    return "wrong exit status";
  case FailureKind::Output:
    return "different output";
  case FailureKind::Link:
    return "does not link";
  case FailureKind::Signature:
    return "different signature";
  case FailureKind::CompilerCrash:
    return "the compiler failed";
  case FailureKind::CompilerHang:
    return "the compiler hung";
  }
  llvm_unreachable("unknown kind of failure");
}

static const SideInfo &sideOf(const Finding &F, Role R) {
  return R == Role::Reference ? F.Reference : F.Subject;
}

static bool isForeignTarget(const Finding &F) {
  return Triple(F.Target).getArch() !=
         Triple(sys::getProcessTriple()).getArch();
}

/// At most a dozen lines of a compiler's output.
static std::string excerpt(StringRef Text) {
  SmallVector<StringRef> Lines;
  Text.trim().split(Lines, '\n', /*MaxSplit=*/12);
  if (Lines.size() > 12)
    Lines.back() = "...";
  return join(Lines, "\n");
}

std::vector<std::pair<std::string, std::string>>
findingFacts(const Finding &F) {
  std::vector<std::pair<std::string, std::string>> Facts;
  auto Add = [&](StringRef Label, StringRef Text) {
    if (!Text.empty())
      Facts.emplace_back(Label, excerpt(Text));
  };
  Add("case", F.Title);
  Add("needs", join(F.Why.Features, ", "));
  Add("blame", describeBlame(F.Why.Blamed, F.Failures));

  std::map<std::pair<Role, Role>, std::set<std::string>> Pairings;
  for (const Failure &Each : F.Failures)
    if (Each.isRun())
      Pairings[{Each.Caller, Each.Callee}].insert("-O" + utostr(Each.Level));
  Words Lines;
  for (const auto &[Roles, Levels] : Pairings)
    Lines.push_back(formatv("{0} calls {1} ({2})", sideOf(F, Roles.first).Name,
                            sideOf(F, Roles.second).Name, join(Levels, ", ")));
  Add("fails", join(Lines, "\n"));

  // The strongest evidence, and beside a signature what it does to the values.
  for (const Failure &Each : F.Failures) {
    if (&Each != &F.Failures.front() && !Each.isRun())
      continue;
    Add("where", Each.Where);
    Add("expected", Each.Expected);
    Add("actual", Each.Actual);
    if (Each.Kind != FailureKind::Signature)
      break;
  }
  Add("why", join(F.Explanation, "\n"));
  if (F.SharedBy.size() > 1)
    Add("shared by", join(F.SharedBy, ", "));
  if (F.Flaky)
    Add("note", "it did not fail again when run alone");
  else if (!F.Reduced && F.Generator != "file")
    Add("note", "it is not reduced; `abismith reduce` will do that");
  else if (!F.Confirmed)
    Add("note", "the plain reproducer happens to pass; `abismith check` on "
                "the folder replays the case itself");
  return Facts;
}

std::string repeatCommand(const Finding &F) {
  StringRef Folder = sys::path::parent_path(F.Repro);
  Words Command = {"abismith", "check",
                   sys::path::filename(Folder) == F.Id ? Folder.str()
                                                       : F.Repro};
  if (F.Subject.Name != "lowering")
    append_range(Command, Words{"--subject", F.Subject.Name});
  if (F.Reference.Name != "clang-22")
    append_range(Command, Words{"--reference", F.Reference.Name});
  if (isForeignTarget(F))
    append_range(Command, Words{"--target", F.Target});
  if (!F.Failures.empty() && F.Failures.front().Level % 2)
    append_range(Command, Words{"--opt", utostr(F.Failures.front().Level)});
  if (!F.Flags.empty())
    Command.push_back("--");
  append_range(Command, F.Flags);
  return joinCommand(Command);
}

std::string printable(StringRef Text) {
  std::string Safe;
  for (char C : json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text))
    if (C == '\n' || C == '\t' || (uint8_t(C) >= ' ' && C != '\x7f'))
      Safe += C;
    else if (C != '\r')
      Safe += "\\x" + toHex(StringRef(&C, 1));
  return Safe;
}

std::string hangingLines(StringRef Label, StringRef Text) {
  std::string Out;
  for (StringRef Line : split(Text.rtrim(), '\n')) {
    if (!Line.empty())
      Out += formatv("  {0,-10}{1}", std::exchange(Label, ""), Line);
    Out += "\n";
  }
  return Out;
}

static std::string factLines(const Finding &F) {
  std::string Text;
  for (const auto &[Label, Fact] : findingFacts(F))
    Text += hangingLines(Label, Fact);
  return Text;
}

std::string findingText(const Finding &F) {
  constexpr size_t MaxSourceLines = 40;
  if (F.Known)
    return printable(formatv("known {0}: rule \"{1}\"\n", F.Id, F.Rule).str());
  std::string Text =
      formatv("\n{0} {1}: {2}\n{3}", F.Flaky ? "flaky" : "FINDING", F.Id,
              headline(F.Kind), factLines(F));
  if (F.Reduced && StringRef(F.Source).count('\n') <= MaxSourceLines)
    Text += hangingLines("source", F.Source);
  Text += hangingLines("repro", F.Repro);
  Text += hangingLines("repeat", repeatCommand(F));
  if (!F.Flaky)
    Text += hangingLines("to accept", suggestRule(F));
  return printable(Text + "\n");
}

std::string codeBlock(StringRef Text, StringRef Language) {
  std::string Fence = "```";
  while (Text.contains(Fence))
    Fence += Fence;
  return formatv("{0}{1}\n{2}\n{0}\n", Fence, Language,
                 printable(Text.rtrim()));
}

/// Ordinary commands that show the failure, when both sides are compilers.
static std::optional<std::string> compilerCommands(const Finding &F) {
  const Failure &First = F.Failures.front();
  const Words &Caller = sideOf(F, First.Caller).Command,
              &Callee = sideOf(F, First.Callee).Command;
  if (Caller.empty() || Callee.empty() || First.Kind == FailureKind::Signature)
    return std::nullopt;
  auto Compile = [&](Words Command, const Words &Half) {
    Command.push_back("-O" + utostr(First.Level));
    append_range(Command, F.SourceFlags);
    append_range(Command, Words{"-w", "-fPIC", "-c", "repro" + F.Extension});
    append_range(Command, Half);
    return joinCommand(Command) + "\n";
  };
  std::string Text = Compile(Caller, {"-o", "caller.o"}), Objects = "caller.o";
  if (Program{"", F.Source}.hasTwoHalves()) {
    Text += Compile(Callee, {"-DCALLEE", "-o", "callee.o"});
    Objects += " callee.o";
  }
  if (First.isBuild())
    return Text;
  if (!isForeignTarget(F))
    return Text + "clang++-22 -no-pie " + Objects + " -latomic && ./a.out";
  return Text + formatv("clang++-22 --target={0} -fuse-ld=lld -static {1} "
                        "-latomic && {2} ./a.out",
                        F.Target, Objects, emulatorFor(Triple(F.Target)))
                    .str();
}

std::string bugReport(const Finding &F) {
  Finding Local = F;
  Local.Repro = "repro" + F.Extension;
  std::string Versions =
      formatv("subject    {0}: {1}\nreference  {2}: {3}\ntarget     {4}",
              F.Subject.Name, F.Subject.Version, F.Reference.Name,
              F.Reference.Version, F.Target);
  std::optional<std::string> Commands;
  if (!F.Failures.empty())
    Commands = compilerCommands(F);
  return formatv("# {0}: {1}\n\n## Versions\n\n{2}\n## {3}\n\n{4}\n"
                 "## Commands\n\n{5}\n## Expected and actual\n\n{6}",
                 F.Id, headline(F.Kind), codeBlock(Versions), Local.Repro,
                 codeBlock(F.Source, StringRef(F.Extension).drop_front()),
                 codeBlock(Commands.value_or(repeatCommand(Local)), "sh"),
                 codeBlock(factLines(F)));
}

} // namespace abismith
