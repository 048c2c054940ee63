# A GitHub workflow for a repository of kernels: it fails when one gets slower or wrong. See installing.md.
# It builds ascsim from the submodule third_party/ascsim, and needs no variable and no secret.
name: Kernels

on: [push, pull_request]

permissions:
  contents: read

jobs:
  bench:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates dpkg-dev file
      - uses: actions/checkout@v4
        with:
          submodules: true
      - id: package
        uses: actions/cache/restore@v4
        with:
          path: /opt/ascsim/*.deb
          key: ascsim-debian12-${{ hashFiles('third_party/ascsim/**') }}
      - name: Build ascsim
        if: steps.package.outputs.cache-hit != 'true'
        run: |
          cd third_party/ascsim
          ./tools/demo
          cpack --config build/CPackConfig.cmake -B /opt/ascsim
      - if: steps.package.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: /opt/ascsim/*.deb
          key: ${{ steps.package.outputs.cache-primary-key }}
      - run: apt-get install -y /opt/ascsim/*.deb
      - run: ascsim bench bench/*.yaml --baseline bench/baseline.json --junit bench.xml --sarif bench.sarif --out reports
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: kernels
          path: |
            bench.xml
            bench.sarif
            reports
