name: Pull request

on: pull_request

permissions:
  contents: read

concurrency:
  group: pull-request-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git zstd
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: ./.github/actions/prepare
      - run: .ci/run
      # A short night on a copy of the last night's folder, which is not saved.
      - name: Compare with the last night
        run: |
          rm -f nightly/report.*
          scripts/nightly lowering 2m nightly --no-benchmarks
      - name: Write the job summary
        if: always() && hashFiles('nightly/report.md') != ''
        run: cat nightly/report.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report-${{ github.run_attempt }}
          path: |
            nightly/report.*
            nightly/findings
          if-no-files-found: ignore
