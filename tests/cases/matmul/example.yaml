test:
  name: the fused example takes a ragged shape through the host tiling
kernel: ../../../kernels/matmul_relu
attrs: {slope: 0.125}
reference: ../../../kernels/matmul_relu/reference.py
tensors:
  a: {dtype: half, shape: [1003, 45], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [45, 701], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [701], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [1003, 701], output: true, rtol: 1e-4, atol: 1e-3}
---
test:
  name: the fused example leaves a vector core idle
kernel: ../../../kernels/matmul_relu
attrs: {slope: 0.125}
reference: ../../../kernels/matmul_relu/reference.py
tensors:
  a: {dtype: half, shape: [3, 7], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [7, 5], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [5], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [3, 5], output: true, rtol: 1e-4, atol: 1e-3}
