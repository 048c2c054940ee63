# A double-buffered matrix product on 8 cube cores, with ragged edges. Try --set defines.BUFFER_NUM=1.
version: 1
kernel: ../kernels/matmul/matmul.cpp
block_dim: 8
params: {M: 500, N: 1000, K: 1000}
defines: {BUFFER_NUM: 2}
args: {m: $M, n: $N, k: $K}
reference: ../kernels/matmul/reference.py
tensors:
  a: {dtype: half, shape: [$M, $K], init: random}
  b: {dtype: half, shape: [$K, $N], init: random}
  c: {dtype: float, shape: [$M, $N], output: true, atol: 1e-4}
