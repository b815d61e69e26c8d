name: Prepare
description: >
  Builds abismith in a Debian 12 container, and restores the folder that the last
  night left in `nightly`.
runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: ~/.cache/ccache
        key: ccache-${{ github.sha }}
        restore-keys: ccache-
    # A cache entry cannot be changed, so each night saves its own, and the
    # prefix finds the latest.
    - uses: actions/cache/restore@v4
      with:
        path: nightly
        key: folder-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: folder-
    - run: scripts/run --version
      shell: bash
