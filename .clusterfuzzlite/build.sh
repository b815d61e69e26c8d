#!/usr/bin/env bash
# Builds the libFuzzer targets into $OUT, as OSS-Fuzz and ClusterFuzzLite ask.
# Run it at the root of the checkout. Arguments go to cmake.
set -euo pipefail

# $CXXFLAGS instrument the lowering and link the targets. The rest of the
# project is the harness, which gives no feedback. libLLVM needs libstdc++.
flags=${CXXFLAGS//-stdlib=libc++/}
unset CFLAGS CXXFLAGS
cmake -G Ninja -S . -B "$WORK" \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 \
  -DABISMITH_ONLY_FUZZERS=ON \
  -DABISMITH_FUZZ_FLAGS="$flags" \
  -DABISMITH_FUZZ_ENGINE="$LIB_FUZZING_ENGINE" \
  -DABISMITH_LLVM_TOOLS=llvm/bin \
  -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DCMAKE_INSTALL_RPATH=\$ORIGIN/llvm/lib \
  -DCMAKE_EXE_LINKER_FLAGS='-fuse-ld=lld -Wl,--disable-new-dtags' "$@"
cmake --build "$WORK" --target fuzzers
cp "$WORK"/bin/fuzz-{classify,execute,lower} "$OUT"

# The machine that runs the targets has $OUT and the C library, and no LLVM.
llvm=$(llvm-config-22 --libdir)
builtins=clang/22/lib/linux/libclang_rt.builtins-$(uname -m).a
mkdir -p "$OUT/llvm/bin"
install -D -m 644 "$llvm/$builtins" "$OUT/llvm/lib/$builtins"
cp -rL "$llvm/clang/22/include" "$OUT/llvm/lib/clang/22"
LD_LIBRARY_PATH=$llvm ldd "$WORK/bin/fuzz-execute" |
  awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
  xargs cp -L -t "$OUT/llvm/lib"

# A short run from nothing makes the seeds of the two targets that take cases.
mkdir -p "$WORK/seeds"
"$OUT/fuzz-classify" -seed=1 -runs=300 -verbosity=0 "$WORK/seeds"
zip -qj "$OUT/fuzz-classify_seed_corpus.zip" "$WORK"/seeds/*
cp "$OUT"/fuzz-{classify,execute}_seed_corpus.zip
find corpus tests/lit -name '*.ll' | zip -q -@ "$OUT/fuzz-lower_seed_corpus.zip"
