// A finding in words.
#pragma once

#include "fuzz/findings/Finding.h"

namespace abismith {

/// What went wrong, in a few words: "wrong value".
llvm::StringRef headline(FailureKind Kind);

/// Labelled lines: the blame, the pairings that fail, the field, the expected
/// and actual bytes, and the explanation.
std::vector<std::pair<std::string, std::string>> findingFacts(const Finding &F);

/// \p Text in a column of its own, with \p Label beside its first line.
std::string hangingLines(llvm::StringRef Label, llvm::StringRef Text);

/// The `abismith check` command that repeats it.
std::string repeatCommand(const Finding &F);

/// For a terminal or a log.
std::string findingText(const Finding &F);

/// Markdown for a bug tracker: versions, commands, the reproducer, expected and
/// actual.
std::string bugReport(const Finding &F);

/// \p Text as a Markdown code block that nothing in it can close.
std::string codeBlock(llvm::StringRef Text, llvm::StringRef Language = "");

/// \p Text without the control characters that a terminal would obey.
std::string printable(llvm::StringRef Text);

} // namespace abismith
