# The five-stage matrix pipeline of a coupled chip. Try --chip 910A, or --chip 910B1, which has no CO2.
version: 1
kernel: ../kernels/five_stage_matmul/five_stage_matmul.cpp
chip: 310P3
block_dim: 2
params: {M: 256, N: 128, K: 128}
defines: {BUFFER_NUM: 2}
args: {m: $M, n: $N, k: $K}
reference: ../kernels/matmul/reference.py
tensors:
  a: {dtype: half, shape: [$M, $K], init: random}
  b: {dtype: half, shape: [$K, $N], init: random}
  c: {dtype: float, shape: [$M, $N], output: true, atol: 1e-4}
