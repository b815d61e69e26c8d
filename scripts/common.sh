# shellcheck shell=bash
# Sourced by the other scripts: finds the checkout, installs packages, builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  ccache clang-22 cmake csmith cvise g++ libbenchmark-dev libclang-22-dev
  libclang-cpp22-dev libclang-rt-22-dev libcli11-dev libcsmith-dev libgmock-dev
  libgtest-dev libjemalloc-dev libjs-chart.js libsqlite3-dev libsqlitecpp-dev
  libtomlplusplus-dev libzstd-dev lld-22 llvm-22-dev llvm-22-tools ninja-build
  zlib1g-dev
)

die() {
  echo "error: $*" >&2
  exit 3
}

# Debian 12 has LLVM 22 in its security suite, which a minimal system does not
# list. Prints a folder of sources that adds it, from the system's own mirror,
# and leaves the system's configuration alone.
sources_with_security() {
  local folder=$root/build/apt-sources mirror
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | head -n 1)
  mkdir -p "$folder"
  cp -r /etc/apt/sources.list.d/. "$folder"
  [[ -z $mirror ]] ||
    echo "deb ${mirror%/}-security bookworm-security main" >"$folder/security.list"
  echo "$folder"
}

# Installs those of the given Debian packages that are missing. Elsewhere it
# only names them, since their equivalents may be there under other names.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    missing_note="This system has no apt-get. Install its equivalents of these Debian 12 packages: $*"
    return
  fi
  local installed package missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) || true
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  "${apt[@]}" update >&2 || echo "warning: could not refresh the package lists" >&2
  if [[ -z $(apt-cache madison clang-22) ]]; then
    apt+=(-o "Dir::Etc::SourceParts=$(sources_with_security)")
    "${apt[@]}" update >&2 || true
  fi
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
    die "could not install the packages. Install these, or their equivalents: ${missing[*]}"
}

# Brings the given targets up to date. It writes to standard error only, and
# nothing when there is nothing to do.
build() {
  need_packages "${build_packages[@]}"
  if [[ ! -f $root/build/build.ninja ]]; then
    (cd "$root" && cmake --preset default --log-level=warning >&2) ||
      die "could not configure the build. ${missing_note:-}"
  fi
  ninja -C "$root/build" "$@" 2>&1 |
    sed -uE '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2
  ((PIPESTATUS[0] == 0)) || die "the build failed. ${missing_note:-}"
}
