test:
  name: Add of 16,385 elements drops the last
  status: failed
  diagnostics:
    - {code: output-not-written, says: [1 of the 16385 elements, element 16384]}
kernel: ../../../kernels/add/add.cpp
block_dim: 8
defines: {BUFFER_NUM: 2}
tiling: {totalLength: 16385, tileNum: 8}
tensors:
  x: {dtype: half, shape: [16385], init: random}
  y: {dtype: half, shape: [16385], init: random}
  z: {dtype: half, shape: [16385], output: true}
---
test:
  name: Add of 10,000 elements drops the end of every tile
  status: failed
  diagnostics:
    - {code: copy-truncated, severity: warning}
    - {code: copy-truncated, severity: warning}
    - {code: copy-truncated, severity: warning}
    - {code: output-not-written, says: [784 of the 10000 elements, elements 144 to 155, every 156 elements]}
kernel: ../../../kernels/add/add.cpp
block_dim: 8
defines: {BUFFER_NUM: 2}
tiling: {totalLength: 10000, tileNum: 8}
tensors:
  x: {dtype: half, shape: [10000], init: random}
  y: {dtype: half, shape: [10000], init: random}
  z: {dtype: half, shape: [10000], output: true}
---
test:
  name: Add of 16,384 elements drops none
kernel: ../../../kernels/add/add.cpp
block_dim: 8
defines: {BUFFER_NUM: 2}
tiling: {totalLength: 16384, tileNum: 8}
tensors:
  x: {dtype: half, shape: [16384], init: random}
  y: {dtype: half, shape: [16384], init: random}
  z: {dtype: half, shape: [16384], output: true}
