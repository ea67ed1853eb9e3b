# Builds a wheel and an archive for each platform, and the VS Code extension, and attaches them to a
# draft release.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with: { target: "${{ matrix.target }}", manylinux: auto, args: --locked --out dist }
      - name: Put the wheel's binary and licences in an archive
        run: |
          python -m zipfile -e dist/*.whl wheel
          mkdir cardc upload
          cp -r wheel/*.data/scripts/* wheel/*.dist-info/licenses README.md cardc/
          chmod +x cardc/cardc*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile -c "upload/cardc-${{ matrix.target }}.zip" cardc
          else
            tar -czf "upload/cardc-${{ matrix.target }}.tar.gz" cardc
          fi
          cp dist/*.whl upload/
      - name: Print a deck with it
        run: |
          cardc/cardc init "$RUNNER_TEMP/game"
          cardc/cardc build "$RUNNER_TEMP/game" --out "$RUNNER_TEMP/out"
          test -s "$RUNNER_TEMP/out/print/all.pdf"
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.target }}", path: upload }

  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/tools/browser && bash .ci/lint/vscode
      - uses: actions/upload-artifact@v4
        with: { name: vscode, path: target/vscode/*.vsix }

  release:
    needs: [build, extension]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with: { path: upload, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" upload/* --draft --repo "$GITHUB_REPOSITORY"
        env: { GH_TOKEN: "${{ github.token }}" }
