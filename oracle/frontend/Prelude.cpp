#include "oracle/frontend/Prelude.h"

#include "oracle/support/Files.h"

#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using clang::CompilerInvocation;

namespace abismith {

// Both files exist in memory only.
static constexpr StringLiteral HeaderPath = "/abismith/prelude.h";
static constexpr StringLiteral ImagePath = "/abismith/prelude.pch";
static constexpr size_t DigestSize = 16;

static std::string digest(StringRef Bytes) {
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/true, DigestSize);
}

static StringRef getLeadingIncludes(StringRef Text) {
  StringRef Rest = Text;
  while (Rest.starts_with("#include <"))
    Rest = Rest.split('\n').second;
  return Text.drop_back(Rest.size());
}

namespace {

struct Prelude {
  std::string Header;
  /// Empty if the header cannot be precompiled.
  std::string Image;

  SmallVector<MemoryBufferRef, 2> apply(CompilerInvocation &Invocation) const {
    Invocation.getPreprocessorOpts().ImplicitPCHInclude = ImagePath;
    return {{Header, HeaderPath}, {Image, ImagePath}};
  }

  bool load(CompilerInvocation Invocation, const Twine &Path);
  bool build(CompilerInvocation Invocation);
};

} // namespace

/// A cache file is an image and its digest, because clang trusts what it reads.
/// Clang itself can tell whether a header has changed since.
bool Prelude::load(CompilerInvocation Invocation, const Twine &Path) {
  std::string File = expectedToOptional(readFile(Path)).value_or("");
  StringRef Body = StringRef(File).substr(0, File.size() - DigestSize);
  if (StringRef(File).substr(Body.size()) != digest(Body))
    return false;
  Image = Body;
  Invocation.getHeaderSearchOpts().ModulesValidateSystemHeaders = true;
  auto Files = apply(Invocation);
  clang::SyntaxOnlyAction Trial;
  return !errorToBool(
      runFrontEnd(std::move(Invocation), {"", "empty"}, Files, Trial));
}

bool Prelude::build(CompilerInvocation Invocation) {
  Image.clear();
  std::optional<ScratchFolder> Folder =
      expectedToOptional(ScratchFolder::create());
  if (!Folder)
    return false;
  std::string Output = *Folder / "prelude.pch";
  Invocation.getFrontendOpts().OutputFile = Output;
  Invocation.getLangOpts().PCHInstantiateTemplates = true;
  MemoryBufferRef Source(Header, HeaderPath);
  clang::GeneratePCHAction Action;
  return !errorToBool(
             runFrontEnd(std::move(Invocation), Source, Source, Action)) &&
         !errorToBool(readFile(Output).moveInto(Image));
}

static Prelude loadOrBuild(const CompilerInvocation &Invocation,
                           StringRef Header, StringRef Key) {
  Prelude Result{Header.str(), {}};
  SmallString<128> Path;
  bool HasCache = sys::path::cache_directory(Path);
  sys::path::append(Path, "abismith", Key + ".pch");
  if (HasCache && Result.load(Invocation, Path))
    return Result;
  // A cache that cannot be written only costs time.
  if (Result.build(Invocation) && HasCache)
    consumeError(writeFile(Path, Result.Image + digest(Result.Image)));
  return Result;
}

/// Covers whatever can change the image, but not the working folder.
static std::string getKey(CompilerInvocation Invocation, StringRef Header) {
  Invocation.getCodeGenOpts().DebugCompilationDir.clear();
  Invocation.getCodeGenOpts().CoverageCompilationDir.clear();
  return digest(formatv("{0}\n{1}\n{2}", clang::getClangFullVersion(),
                        join(Invocation.getCC1CommandLine(), "\n"), Header)
                    .str());
}

SmallVector<MemoryBufferRef, 2> usePrelude(CompilerInvocation &Invocation,
                                           StringRef Text) {
  StringRef Header = getLeadingIncludes(Text);
  if (Header.empty())
    return {};
  static StringMap<Prelude> Known;
  std::string Key = getKey(Invocation, Header);
  auto [Entry, IsNew] = Known.try_emplace(Key);
  if (IsNew)
    Entry->second = loadOrBuild(Invocation, Header, Key);
  if (Entry->second.Image.empty())
    return {};
  return Entry->second.apply(Invocation);
}

} // namespace abismith
