test:
  name: IterateAll on a cube core ignores enSequentialWrite
kernel: sequential.cpp
entry: on_cube
block_dim: 1
params: {in_blocks: 0}
reference: sequential.py
tensors:
  a: {dtype: half, shape: [24, 16], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [16, 24], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [24, 24], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: IterateAll from a vector core gives each sequential block the room of a base block
kernel: sequential.cpp
entry: from_vector
block_dim: 1
params: {in_blocks: 1}
reference: sequential.py
tensors:
  a: {dtype: half, shape: [24, 16], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [16, 24], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [4, 256], init: zeros, output: true, rtol: 1e-4, atol: 1e-4}
