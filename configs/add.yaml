# The tutorial Add: 8 x 2048 halves on 8 cores. Try --set defines.BUFFER_NUM=1.
version: 1
kernel: ../kernels/add/add.cpp
entry: add_custom
block_dim: 8
params: {N: 16384}
defines: {BUFFER_NUM: 2}
tiling: {totalLength: $N, tileNum: 8}
tensors:
  x: {dtype: half, shape: [$N], init: random}
  y: {dtype: half, shape: [$N], init: random}
  z: {dtype: half, shape: [$N], output: true, formula: x + y}
