# The Matmul object fused with an activation: in the trace, cube and vector cores work at once. Any M, N and K will do.
version: 1
kernel: ../kernels/matmul_relu
params: {M: 1536, N: 1536, K: 512}
attrs: {slope: 0.125}
reference: ../kernels/matmul_relu/reference.py
tensors:
  a: {dtype: half, shape: [$M, $K], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [$K, $N], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [$N], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [$M, $N], output: true, rtol: 1e-4, atol: 1e-3}
