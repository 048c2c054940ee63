test:
  name: a product of two windows through the tensor API
chip: 950PR_9589
kernel: tensor_api.cpp
entry: corners
block_dim: 1
params: {gives: corners}
reference: calls.py
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [40, 24], output: true, atol: 1e-4}
---
test:
  name: the tensor API copies windows through UB, and reaches their elements
chip: 950PR_9589
kernel: tensor_api.cpp
entry: windows
block_dim: 1
params: {gives: windows}
reference: calls.py
tensors:
  x: {dtype: float, shape: [8, 13], init: random}
  y: {dtype: float, shape: [5, 11], output: true}
---
test:
  name: each matrix of a batch of the tensor API has its own bias and scales
chip: 950PR_9589
kernel: tensor_api.cpp
entry: batched
block_dim: 1
params: {gives: batched}
reference: calls.py
tensors:
  a: {dtype: int8, shape: [48, 2, 64], init: random, range: [-4, 4]}
  b: {dtype: int8, shape: [2, 64, 32], init: random, range: [-4, 4]}
  bias: {dtype: int32, shape: [2, 1, 32], init: random, range: [-99, 99]}
  scales: {dtype: float, shape: [2, 32, 2], init: random, range: [0.5, 2]}
  c: {dtype: half, shape: [2, 48, 32], output: true, rtol: 3e-3}
---
test:
  name: the tensor API takes MX scales that lie in pairs along k
chip: 950PR_9589
kernel: tensor_api.cpp
entry: scales_by_pairs
block_dim: 1
params: {gives: scales_by_pairs}
reference: calls.py
tensors:
  a: {dtype: fp8_e5m2, shape: [32, 128], init: random}
  a_scales: {dtype: fp8_e8m0, shape: [2, 32, 2], init: random}
  b: {dtype: fp8_e5m2, shape: [32, 128], init: random}
  b_scales: {dtype: fp8_e8m0, shape: [2, 32, 2], init: random}
  c: {dtype: float, shape: [32, 32], output: true, atol: 1e-3}
---
test:
  name: the tensor API convolves a window of an image
chip: 950PR_9589
kernel: tensor_api.cpp
entry: image
block_dim: 1
params: {gives: image}
reference: calls.py
tensors:
  a: {dtype: half, shape: [6, 8, 16], init: random}
  b: {dtype: half, shape: [3, 3, 16, 16], init: random}
  c: {dtype: float, shape: [16, 4, 4], output: true, atol: 1e-4}
