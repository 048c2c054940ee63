# The starting point of docs/tutorial.md: a scalar loop on one core, with small tiles and one buffer.
version: 1
kernel: ../kernels/tutorial/tutorial.cpp
block_dim: 1
params: {N: 524288}
defines: {VECTORISED: 0}
args: {length: $N, tile: 256, buffers: 1}
tensors:
  x: {dtype: half, shape: [$N], init: random}
  y: {dtype: half, shape: [$N], init: random}
  z: {dtype: half, shape: [$N], output: true, formula: x + y}
