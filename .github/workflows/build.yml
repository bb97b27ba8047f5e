name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ runner.os == 'macOS' && '3.14' || '3.11' }} # macOS's has SQLite built in

      - name: Install micromamba, which fetches a current SQLite for the build
        uses: mamba-org/setup-micromamba@v2
      - name: Install Qt's system libraries, which the build copies in
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python -c "import start; print(*start.missing_packages(display=True))" | xargs sudo apt-get install -y
        working-directory: packaging
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --no-progress

      - name: Lint, test and install
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: python packaging/start.py test

      - name: Build, and do the main job with the result
        run: python packaging/build.py
      - name: Archive, to keep the program executable
        if: runner.os == 'Linux'
        run: tar -C dist -cf dist/SigDesk-linux.tar SigDesk
      - uses: actions/upload-artifact@v4
        with:
          name: SigDesk-${{ runner.os }}
          path: |
            dist/*.tar
            dist/*.exe
            dist/*.dmg
          if-no-files-found: error
