"""Tests of IR rewrites and of whole commands. lit defines `config`."""

import os
import shutil
import subprocess

import lit.formats

config.name = "abismith"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".c", ".cpp", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_root, "tests", "lit")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_root, "bin"), config.llvm_bin, os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = os.path.join(config.build_root, "cache")

# `%exits 2 COMMAND` passes when COMMAND's exit status is 2.
config.substitutions.append(("%exits", f"{config.test_source_root}/Inputs/exits"))
config.substitutions.append(("%opt", "opt -load-pass-plugin=%build/lib/abi-lower.so"))
config.substitutions.append(("%root", config.source_root))
config.substitutions.append(("%build", config.build_root))

# A test that needs one of these optional programs says `REQUIRES: NAME`.
cross = ["qemu-aarch64", "qemu-riscv64", "riscv64-linux-gnu-gcc-12"]
for program in ["julia", "gcc-12", "tcc", "chromium", "xmllint", *cross]:
    if shutil.which(program):
        config.available_features.add(program)

# Some containers forbid the namespace in which a test mounts a small disk.
probe = "unshare --map-root-user --mount mount -t tmpfs none /tmp"
if subprocess.run(probe, shell=True, capture_output=True).returncode == 0:
    config.available_features.add("tmpfs")
