name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Lint, build and test
        if: runner.os == 'Linux'
        run: .ci/run
      # These runners have no OpenGL 4.1 to draw with.
      - name: Vet, and test what needs no GL
        if: runner.os != 'Linux'
        run: |
          go vet ./...
          go list ./... | grep -v -e /window$ -e /cmd/hypercut$ | CGO_ENABLED=0 xargs go test -short
          go run ./cmd/hypercut --verify-4d
      - name: Package
        run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: hypercut-${{ runner.os }}
          path: dist/
