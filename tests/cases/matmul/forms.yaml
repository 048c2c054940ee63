test:
  name: a sparse B with a bias
kernel: forms.cpp
entry: sparse
reference: forms.py
tensors:
  a: {dtype: int8, shape: [40, 320], init: random, range: [-9, 9]}
  b: {dtype: int8, shape: [48, 160], init: random, range: [-9, 9]}
  # Every two bits of these three bytes are a code from 0 to 2.
  index: {dtype: uint8, shape: [5, 48, 8], init: random, range: [132, 134]}
  bias: {dtype: int32, shape: [48], init: random, range: [-99, 99]}
  c: {dtype: int32, shape: [40, 48], output: true}
---
test:
  name: a result in TSCM is the next product's A
kernel: forms.cpp
entry: through_l1
reference: forms.py
tensors:
  a: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [32, 32], output: true, rtol: 1e-3, atol: 5e-3}
---
test:
  name: stepN columns of blocks are taken together, and a sequential NZ block has whole fractals
kernel: forms.cpp
entry: banded
reference: forms.py
tensors:
  a: {dtype: half, shape: [24, 16], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [16, 96], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [6, 2, 16, 16], init: zeros, output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: a batch whose C has no G axis adds its heads up
kernel: forms.cpp
entry: summed_heads
reference: forms.py
tensors:
  a: {dtype: half, shape: [2, 3, 16, 16], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [2, 3, 16, 16], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [2, 16, 16], init: zeros, output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: a vector core with no tiling uses the cube core's, and doPad fills rows with zeros
kernel: forms.cpp
entry: cube_has_tiling
reference: forms.py
tensors:
  a: {dtype: half, shape: [16, 40], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [40, 13], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [16, 16], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: under enableMixDualMaster the product waits for both vector cores, and they for it
kernel: forms.cpp
entry: dual_master
reference: forms.py
tensors:
  a: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [32, 32], output: true, rtol: 1e-4, atol: 1e-4}
  left: {dtype: half, shape: [32, 32], init: zeros, output: true}
  sums: {dtype: float, shape: [32, 32], output: true, rtol: 1e-4, atol: 1e-4}
