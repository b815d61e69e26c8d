# The builder's system has no LLVM 22 to link against, so Debian's is used.
FROM debian:12 AS llvm
WORKDIR /packages
RUN apt-get update && apt-get download \
      libclang-22-dev libclang-common-22-dev libclang-cpp22 libclang-cpp22-dev \
      libclang-rt-22-dev libclang1-22 libllvm22 llvm-22 llvm-22-dev \
      llvm-22-linker-tools llvm-22-runtime llvm-22-tools

FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
COPY --from=llvm /packages /packages
RUN apt-get update && apt-get install -y --no-install-recommends \
      /packages/*.deb g++ libtomlplusplus-dev libzstd-dev ninja-build zip \
      zlib1g-dev
COPY . $SRC/abismith
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/abismith
