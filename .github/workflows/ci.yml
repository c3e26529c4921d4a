name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Tests and a window (${{ matrix.os }}, Python ${{ matrix.python }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"] # the first installs pygame, and the second pygame-ce
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install the virtual desktops
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends xvfb xauth xdotool openbox x11-xkb-utils \
            weston libgl1-mesa-dri dbus fcitx5 fcitx5-modules fcitx5-hangul
      - name: Install, interpreted
        run: python -m pip install --editable ".[test]"
      - name: Run the tests
        run: python -m pytest -n auto
      - name: Install, compiled
        id: compiled
        if: ${{ !cancelled() }}
        run: |
          python -m pip install --force-reinstall --no-deps .
          ecs-game --version | grep compiled
      - name: Play Breakout in a window
        if: ${{ !cancelled() && steps.compiled.outcome == 'success' }}
        run: ${{ runner.os == 'Linux' && 'xvfb-run' || '' }} python .github/open_window.py

  lint:
    name: Style and types
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --editable ".[test,lint]"
      - run: ruff check
      - run: ruff format --check
      - run: mypy

  wheels:
    name: Wheels (${{ matrix.os }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install cibuildwheel
      - run: python -m cibuildwheel --output-dir wheelhouse # configured in pyproject.toml
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error
