name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, system: linux, suffix: "" }
          - { os: windows-latest, system: windows, suffix: .exe }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - if: matrix.system == 'linux'
        run: .ci/run
      - if: matrix.system == 'windows'
        run: cargo test --locked --all-features
      - if: github.ref_type == 'tag'
        env:
          SUFFIX: ${{ matrix.suffix }}
          SYSTEM: ${{ matrix.system }}
        run: |
          cargo build --locked --release
          mkdir dist
          cp "target/release/uplane$SUFFIX" "dist/uplane-$SYSTEM-x86_64$SUFFIX"
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes
