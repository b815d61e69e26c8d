// A real Julia, as a subject. It is optional: nothing else needs one.
#pragma once

#include "oracle/sides/Side.h"

namespace abismith {

/// The side "julia:COMMAND". It builds no C, so only the generator that it
/// names can test it. A command that does not run is an error.
llvm::Expected<SideRef> makeJuliaSide(llvm::StringRef Name,
                                      llvm::StringRef Command);

/// Runs \p Script, a whole Julia program, in \p Folder. Its compiler is spent
/// only on the code under test.
llvm::Expected<Exit> runJulia(const Side &Julia, const ScratchFolder &Folder,
                              llvm::StringRef Script,
                              llvm::ArrayRef<std::string> Arguments);

/// The text of Signatures.jl, which defines the module `Signatures`.
llvm::StringRef getSignaturesModule();

/// Loads the Julia source file \p Path, and gives a record for each method in
/// it, one a line. A file that does not load is an InputError.
llvm::Expected<std::string> recordMethods(const Side &Julia,
                                          llvm::StringRef Path);

} // namespace abismith
