test:
  name: a value that wraps is reported where it is cut, with its field
  diagnostics:
    - {code: value-narrowed, severity: warning, at: [member], says: "65536 becomes 0 when it is stored in srcStride of DataCopyParams"}
    - {code: value-narrowed, at: [parameter], says: ["65544 becomes 8", "blockLen of DataCopyParams, which has 16 bits"]}
    - {code: value-narrowed, at: [argument], says: ["65537 becomes 1", "of Adds, which has 8 bits"]}
    - {code: value-narrowed, at: [variable], says: "of Adds"}
    - {code: value-narrowed, at: [cast], says: "blockCount of DataCopyParams"}
    - {code: value-narrowed, at: [field], says: "dstStride of DataCopyParams"}
kernel: narrowed.cpp
entry: fields
args: {extra: 65536}
tensors:
  x: {dtype: half, shape: [128], init: arange}
  y: {dtype: half, shape: [128], formula: "x + 2"}
---
test:
  name: values that fit their fields are not reported
kernel: narrowed.cpp
entry: fields
args: {extra: 0}
tensors:
  x: {dtype: half, shape: [128], init: arange}
  y: {dtype: half, shape: [128], formula: "x + 2"}
---
test:
  name: a mismatch names the line and the core that stored its first element
  status: failed
  diagnostics: [{code: mismatch, at: [second_half], says: "y[320]"}]
  complains: ["core1.veccore0 stored the first wrong element here"]
kernel: narrowed.cpp
entry: one_wrong_block
block_dim: 4
tensors:
  y: {dtype: float, shape: [512], formula: "1"}
