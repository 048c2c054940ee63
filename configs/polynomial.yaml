# Loads and arithmetic take similar times, so double buffering helps. Try --set defines.BUFFER_NUM=1.
version: 1
kernel: ../kernels/polynomial/polynomial.cpp
block_dim: 8
params: {N: 524288}
defines: {BUFFER_NUM: 2}
args: {length: $N, tileLength: 4096}
tensors:
  x: {dtype: float, shape: [$N], init: random, range: [-1, 1]}
  y: {dtype: float, shape: [$N], output: true, formula: 1 + x + x * x / 2 + x * x * x / 6 + x * x * x * x / 24}
