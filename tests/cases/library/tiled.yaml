test:
  name: the host's least scratch space and tiling serve a kernel
  program: [tiled.asc]
  prints: ["softmax 0.0050", "norm 3.0000", "power 27.0000", "columns 12.0000", "running 600.0000", "broadcast 3.0000",
           "transposed 48.0000"]
---
test:
  name: the tiling for several cards is unsupported when it is reached
  program: [tiled.asc]
  arguments: [cards]
  status: unsupported
  diagnostics:
    - {code: unsupported, says: "Mc2CcTilingConfig::GetTiling"}
