name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      time:
        description: How long to fuzz
        default: 1h

permissions:
  contents: read

# Each night must start from the folder that the one before left.
concurrency: nightly

jobs:
  night:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 240
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git zstd
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - name: Run the night
        run: |
          rm -f nightly/report.*
          scripts/nightly lowering "$TIME" nightly
        env:
          TIME: ${{ inputs.time || '1h' }}
      - name: Write the job summary
        if: always() && hashFiles('nightly/report.md') != ''
        run: cat nightly/report.md >>"$GITHUB_STEP_SUMMARY"
      - name: Keep the folder for the next night
        if: always() && hashFiles('nightly/abismith.db') != ''
        uses: actions/cache/save@v4
        with:
          path: nightly
          key: folder-${{ github.run_id }}-${{ github.run_attempt }}
      # Caches can be evicted, so this is also the folder's backup.
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: nightly-${{ github.run_attempt }}
          path: nightly
