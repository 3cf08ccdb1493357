# Runs a library experiment or a benchmark in shards, and joins them. See docs/command-line.md.
name: Experiment

on:
  workflow_dispatch:
    inputs:
      manifest:
        description: The path of the manifest in this repository
        required: true
      shards:
        description: How many machines to use
        type: number
        default: 4

permissions:
  contents: read

env:
  MANIFEST: ${{ inputs.manifest }}
  SHARDS: ${{ inputs.shards }}

jobs:
  plan:
    runs-on: ubuntu-latest
    outputs:
      shards: ${{ steps.list.outputs.shards }}
    steps:
      - id: list
        run: echo "shards=[$(seq -s , 1 "$SHARDS")]" >> "$GITHUB_OUTPUT"

  shard:
    needs: plan
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      # Re-running a failed job resumes from what its last attempt saved.
      - uses: actions/cache/restore@v5
        with:
          path: shard
          key: bench-${{ github.run_id }}-${{ matrix.shard }}-${{ github.run_attempt }}
          restore-keys: bench-${{ github.run_id }}-${{ matrix.shard }}-
      - run: node bin/tabwright.js bench "$MANIFEST" --out shard --shard "$SHARD/$SHARDS"
        # Short of the job's six hours, so that the steps below still run.
        timeout-minutes: 340
        env:
          TABWRIGHT_API_KEY: ${{ secrets.TABWRIGHT_API_KEY }}
          TABWRIGHT_API_KEY_WORKSPACE: ${{ secrets.TABWRIGHT_API_KEY_WORKSPACE }}
          TABWRIGHT_API_KEY_2: ${{ secrets.TABWRIGHT_API_KEY_2 }}
          TABWRIGHT_API_KEY_2_WORKSPACE: ${{ secrets.TABWRIGHT_API_KEY_2_WORKSPACE }}
          TABWRIGHT_API_KEY_3: ${{ secrets.TABWRIGHT_API_KEY_3 }}
          TABWRIGHT_API_KEY_3_WORKSPACE: ${{ secrets.TABWRIGHT_API_KEY_3_WORKSPACE }}
      - uses: actions/cache/save@v5
        if: always()
        with:
          path: shard
          key: bench-${{ github.run_id }}-${{ matrix.shard }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: shard
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
      - run: node bin/tabwright.js merge shards/* --out result
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: result
          path: result
          overwrite: true
