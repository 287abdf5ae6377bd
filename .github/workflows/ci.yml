name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # A Debian image, because .ci/run installs Debian's browsers and TeX.
    container: python:${{ matrix.python }}-bookworm
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

  # The README's route without make, then the commands from another folder, and the tests that need no browser or TeX.
  players:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, bin: Scripts}
          - {os: macos-latest, bin: bin}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m venv ~/ninthage
      - run: ~/ninthage/${{ matrix.bin }}/pip install --constraint constraints.txt '.[dev]'
      - run: ~/ninthage/${{ matrix.bin }}/ninthage figures --check --out figures
      - working-directory: ${{ runner.temp }}
        run: |
          ~/ninthage/${{ matrix.bin }}/ninthage export --lang ru
          ~/ninthage/${{ matrix.bin }}/ninthage check
      - run: ~/ninthage/${{ matrix.bin }}/pytest -n auto -m "not slow" tests/rules tests/rulings tests/figure_files tests/explorers tests/drills
