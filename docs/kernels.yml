# A GitHub workflow for a repository of kernels: it fails when one gets slower or wrong. See installing.md.
name: Kernels

on: [push, pull_request]

permissions:
  contents: read

jobs:
  bench:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      ASCSIM_REPOSITORY: ${{ vars.ASCSIM_REPOSITORY }}
      ASCSIM_COMMIT: ${{ vars.ASCSIM_COMMIT }}
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates dpkg-dev file
      - uses: actions/checkout@v4
      - id: package
        uses: actions/cache/restore@v4
        with:
          path: /opt/ascsim/build/*.deb
          key: ascsim-debian12-${{ vars.ASCSIM_COMMIT }}
      - name: Build ascsim
        if: steps.package.outputs.cache-hit != 'true'
        run: |
          git clone "$ASCSIM_REPOSITORY" /opt/ascsim
          cd /opt/ascsim
          git checkout "$ASCSIM_COMMIT"
          ./tools/demo
          cmake --build build --target package
      - if: steps.package.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: /opt/ascsim/build/*.deb
          key: ${{ steps.package.outputs.cache-primary-key }}
      - run: apt-get install -y /opt/ascsim/build/*.deb
      - run: ascsim bench bench/*.yaml --baseline bench/baseline.json --junit bench.xml --sarif bench.sarif --out reports
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: kernels
          path: |
            bench.xml
            bench.sarif
            reports
