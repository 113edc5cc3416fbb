name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

jobs:
  # With no language servers but the bundled one. The integration tests that need others are skipped.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        node: ["20.19", current]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - name: Use the disk that ignores case
        if: runner.os == 'macOS'
        run: echo "SIDELIGHT_CASELESS=$RUNNER_TEMP" >>"$GITHUB_ENV"
      - run: npm ci
      - run: npm test
      - run: npm run test:integration

  # .ci/install-servers needs Debian 12.
  all-servers:
    runs-on: ubuntu-latest
    container:
      image: node:20-bookworm
      options: --init
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
      - name: Soak, with a fresh seed
        if: github.event_name == 'schedule'
        shell: bash
        run: |
          eval "$(.ci/install-servers /tmp/sidelight-servers)"
          npm run test:soak
        env:
          SIDELIGHT_SEED: ${{ github.run_number }}
