// Where code runs: this machine, or another target under an emulator.
#pragma once

#include "oracle/Program.h"
#include "oracle/support/Files.h"
#include "oracle/support/Process.h"

#include "llvm/TargetParser/Triple.h"

namespace abismith {

/// The triple that \p Name stands for, or this machine's if it is empty. A
/// target that the oracle cannot run is an InputError.
llvm::Expected<llvm::Triple> resolveTarget(llvm::StringRef Name);

/// The qemu that runs code for \p Target.
llvm::StringRef emulatorFor(const llvm::Triple &Target);

class Platform {
public:
  /// \p Runner, if given, replaces the emulator. A package that the target
  /// needs and that is missing is an error that names it.
  static llvm::Expected<std::shared_ptr<Platform>>
  create(const llvm::Triple &Target, llvm::StringRef Runner);

  const llvm::Triple &triple() const { return Target; }
  /// Whether this process could run the code itself.
  bool isNative() const { return Runner.empty(); }
  llvm::ArrayRef<std::string> runner() const { return Runner; }

  /// The command that links the files \p Inputs, without its `-o`.
  std::vector<std::string> linkCommand(llvm::ArrayRef<std::string> Inputs,
                                       Language Lang,
                                       llvm::ArrayRef<std::string> Flags) const;

  /// Links into \p Output. The result is the linker's.
  llvm::Expected<Exit> link(llvm::ArrayRef<std::string> Inputs, Language Lang,
                            llvm::ArrayRef<std::string> Flags,
                            llvm::StringRef Output) const;

  /// Runs an executable in its own folder.
  llvm::Expected<Exit> run(llvm::StringRef Executable, Limits Bounds) const;

  /// The path of an object file of our own C \p Source, built with -DABI_MAIN.
  /// It is compiled on first use, by whichever process needs it.
  llvm::Expected<std::string> supportObject(llvm::StringRef Name,
                                            llvm::StringRef Source) const;
  /// The runtime of generated batches, with its `main`.
  llvm::Expected<std::string> runtimeObject() const;

private:
  Platform(const llvm::Triple &Target, ScratchFolder Scratch)
      : Target(Target), Scratch(std::move(Scratch)) {}

  llvm::Triple Target;
  std::vector<std::string> Runner;
  ScratchFolder Scratch;
};

/// The archive of compiler-rt's builtins for this machine.
std::string builtinsLibrary();

} // namespace abismith
