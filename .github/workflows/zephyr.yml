# Builds the Zephyr applications, and runs them on the simulated SoC.
name: Zephyr

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  zephyr:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - {release: v3.7.1, compiler: sdk}
          - {release: v4.3.0, compiler: sdk}
          - {release: v4.3.0, compiler: system}
          - {release: newest, compiler: sdk}
    env:
      ZEPHYR_BASE: ${{ github.workspace }}/zephyr
      ZEPHYR_URL: https://github.com/zephyrproject-rtos/zephyr
    defaults:
      run:
        shell: bash
    steps:
      # West makes the folder above the checkout its workspace, and puts Zephyr there.
      - uses: actions/checkout@v4
        with:
          path: litepair

      # Zephyr 4.4 needs this Python.
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Choose the release
        env:
          RELEASE: ${{ matrix.release }}
        run: |
          if [ "$RELEASE" = newest ]; then
            RELEASE=$(git ls-remote --tags --refs "$ZEPHYR_URL" |
              grep -oE 'v[0-9]+\.[0-9]+\.[0-9]+$' | sort -V | tail -n 1)
          fi
          sed -i "s/revision: .*/revision: $RELEASE/" litepair/west.yml
          echo "RELEASE=$RELEASE" >> "$GITHUB_ENV"

      - if: matrix.compiler == 'sdk'
        uses: zephyrproject-rtos/action-zephyr-setup@v1
        with:
          app-path: litepair
          toolchains: riscv64-zephyr-elf

      - if: matrix.compiler == 'system'
        name: Clone Zephyr alone
        run: git clone --depth 1 --branch "$RELEASE" "$ZEPHYR_URL" "$ZEPHYR_BASE"

      - name: Install LitePair
        working-directory: litepair
        run: |
          git checkout west.yml
          make test-packages setup
          .venv/bin/litepair doctor

      - name: Build and run
        working-directory: litepair
        env:
          LITEPAIR_CACHE: ${{ runner.temp }}/cache
        run: .venv/bin/pytest --numprocesses=auto --dist=loadfile -m 'not slow' -k zephyr

      - name: Show the build logs
        if: failure()
        run: find "$RUNNER_TEMP/cache/zephyr" -maxdepth 2 -name '*.log' -print -exec cat {} +
