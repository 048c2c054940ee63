test:
  name: products of half, loaded in every way and summed from every start
kernel: calls.cpp
entry: products_half
block_dim: 1
args: {m: 30, n: 40, k: 70}
params: {gives: products}
reference: calls.py
tensors:
  a: {dtype: half, shape: [30, 70], init: random}
  at: {dtype: half, shape: [70, 30], init: random}
  b: {dtype: half, shape: [70, 40], init: random}
  bt: {dtype: half, shape: [40, 70], init: random}
  bias: {dtype: float, shape: [40], init: random}
  c: {dtype: float, shape: [3, 30, 40], output: true, atol: 1e-4}
  row: {dtype: float, shape: [40], output: true, atol: 1e-4}
---
test:
  name: products of half with a k that is summed in several parts
kernel: calls.cpp
entry: products_half
block_dim: 1
args: {m: 17, n: 33, k: 600}
params: {gives: products}
reference: calls.py
tensors:
  a: {dtype: half, shape: [17, 600], init: random}
  at: {dtype: half, shape: [600, 17], init: random}
  b: {dtype: half, shape: [600, 33], init: random}
  bt: {dtype: half, shape: [33, 600], init: random}
  bias: {dtype: float, shape: [33], init: random}
  c: {dtype: float, shape: [3, 17, 33], output: true, atol: 1e-4}
  row: {dtype: float, shape: [33], output: true, atol: 1e-4}
---
test:
  name: products of bfloat16
kernel: calls.cpp
entry: products_bfloat16_t
block_dim: 1
args: {m: 48, n: 32, k: 16}
params: {gives: products}
reference: calls.py
tensors:
  a: {dtype: bfloat16, shape: [48, 16], init: random}
  at: {dtype: bfloat16, shape: [16, 48], init: random}
  b: {dtype: bfloat16, shape: [16, 32], init: random}
  bt: {dtype: bfloat16, shape: [32, 16], init: random}
  bias: {dtype: float, shape: [32], init: random}
  c: {dtype: float, shape: [3, 48, 32], output: true, atol: 1e-4}
  row: {dtype: float, shape: [32], output: true, atol: 1e-4}
---
test:
  name: products of float
kernel: calls.cpp
entry: products_float
block_dim: 1
args: {m: 21, n: 50, k: 36}
params: {gives: products}
reference: calls.py
tensors:
  a: {dtype: float, shape: [21, 36], init: random}
  at: {dtype: float, shape: [36, 21], init: random}
  b: {dtype: float, shape: [36, 50], init: random}
  bt: {dtype: float, shape: [50, 36], init: random}
  bias: {dtype: float, shape: [50], init: random}
  c: {dtype: float, shape: [3, 21, 50], output: true, atol: 1e-4}
  row: {dtype: float, shape: [50], output: true, atol: 1e-4}
---
test:
  name: products of int8
kernel: calls.cpp
entry: products_int8_t
block_dim: 1
args: {m: 40, n: 50, k: 300}
params: {gives: products}
reference: calls.py
tensors:
  a: {dtype: int8, shape: [40, 300], init: random, range: [-128, 127]}
  at: {dtype: int8, shape: [300, 40], init: random, range: [-128, 127]}
  b: {dtype: int8, shape: [300, 50], init: random, range: [-128, 127]}
  bt: {dtype: int8, shape: [50, 300], init: random, range: [-128, 127]}
  bias: {dtype: int32, shape: [50], init: random, range: [-128, 127]}
  c: {dtype: int32, shape: [3, 40, 50], output: true}
  row: {dtype: int32, shape: [50], output: true}
---
test:
  name: products of int4
kernel: calls.cpp
entry: products_int4b_t
block_dim: 1
args: {m: 20, n: 70, k: 90}
params: {gives: int4_products}
reference: calls.py
tensors:
  a: {dtype: uint8, shape: [20, 45], init: random, range: [0, 255]}
  at: {dtype: uint8, shape: [1], init: random, range: [0, 255]}
  b: {dtype: uint8, shape: [90, 35], init: random, range: [0, 255]}
  bt: {dtype: uint8, shape: [70, 45], init: random, range: [0, 255]}
  bias: {dtype: int32, shape: [70], init: random, range: [-128, 127]}
  c: {dtype: int32, shape: [3, 20, 70], output: true}
  row: {dtype: int32, shape: [70], output: true}
---
test:
  name: HF32 rounds the factors to 11 bits, with ties to even or to zero
kernel: calls.cpp
entry: hf32
block_dim: 1
params: {gives: hf32}
reference: calls.py
tensors:
  a: {dtype: float, shape: [2, 2], init: [1.000244140625, 1.000732421875, 1.0006103515625, 1.0001220703125]}
  bt: {dtype: float, shape: [2, 2], init: [1, 0, 0, 1]}
  c: {dtype: float, shape: [3, 4], output: true, rtol: 0, atol: 0}
---
test:
  name: Fixpipe writes float results in every layout and type
kernel: calls.cpp
entry: float_results
block_dim: 1
params: {gives: float_results}
reference: calls.py
tensors:
  a: {dtype: half, shape: [20, 24], init: random}
  bt: {dtype: half, shape: [48, 24], init: random}
  relu: {dtype: half, shape: [20, 48], output: true}
  narrow: {dtype: bfloat16, shape: [20, 48], output: true}
  strips: {dtype: float, shape: [960], output: true}
  split: {dtype: float, shape: [800], output: true}
  twice: {dtype: float, shape: [20, 48], output: true, init: ones}
  through_l1: {dtype: half, shape: [960], output: true}
  older: {dtype: float, shape: [20, 48], output: true}
  apart: {dtype: float, shape: [960], output: true}
  bytes: {dtype: uint8, shape: [20, 48], output: true}
---
test:
  name: Fixpipe scales, shifts and offsets integer results
kernel: calls.cpp
entry: integer_results
block_dim: 1
workspace: 384
params: {gives: integer_results}
reference: calls.py
tensors:
  a: {dtype: int8, shape: [20, 24], init: random, range: [-128, 127]}
  bt: {dtype: int8, shape: [48, 24], init: random, range: [-128, 127]}
  scaled: {dtype: half, shape: [20, 48], output: true, rtol: 0, atol: 0}
  by_column: {dtype: half, shape: [20, 48], output: true, rtol: 0, atol: 0}
  shifted: {dtype: int8, shape: [20, 48], output: true}
  merged: {dtype: int8, shape: [960], output: true}
---
test:
  name: the convolution load unfolds a padded map under a strided, dilated filter
kernel: calls.cpp
entry: convolution
block_dim: 1
params: {gives: convolution}
reference: calls.py
tensors:
  deep: {dtype: half, shape: [63, 16], init: random}
  shallow: {dtype: half, shape: [256], init: random}
  bt: {dtype: half, shape: [16, 120], init: random}
  c: {dtype: float, shape: [35, 16], output: true}
---
test:
  name: loads repeat, walk backwards from GM, fill, and widen a bias
kernel: calls.cpp
entry: rarer_loads
block_dim: 1
params: {gives: rarer_loads}
reference: calls.py
tensors:
  a: {dtype: half, shape: [64, 16], init: random}
  bt: {dtype: half, shape: [32, 16], init: random}
  bias: {dtype: half, shape: [64], init: random}
  c: {dtype: float, shape: [32, 48], output: true}
---
test:
  name: a sparse product picks two of every four rows
kernel: calls.cpp
entry: sparse
block_dim: 1
params: {gives: sparse}
reference: calls.py
tensors:
  a: {dtype: int8, shape: [16, 64], init: random, range: [-128, 127]}
  bt: {dtype: int8, shape: [16, 32], init: random, range: [-128, 127]}
  indices: {dtype: uint8, shape: [16, 8], init: random, range: [0, 255]}
  c: {dtype: int32, shape: [16, 16], output: true}
---
test:
  name: a coupled chip converts results on their way to UB
kernel: coupled.cpp
block_dim: 1
chip: 310P3
params: {gives: to_ub}
reference: calls.py
tensors:
  a: {dtype: half, shape: [16, 24], init: random}
  bt: {dtype: half, shape: [32, 24], init: random}
  relu: {dtype: half, shape: [512], output: true}
  first_rows: {dtype: half, shape: [32], output: true}
  in_half: {dtype: half, shape: [512], output: true}
---
test:
  name: the tiled example takes one row
kernel: ../../../kernels/matmul/matmul.cpp
block_dim: 3
args: {m: 1, n: 7, k: 3}
reference: ../../../kernels/matmul/reference.py
tensors:
  a: {dtype: half, shape: [1, 3], init: random}
  b: {dtype: half, shape: [3, 7], init: random}
  c: {dtype: float, shape: [1, 7], output: true, atol: 1e-4}
---
test:
  name: the tiled example takes a last tile of one row and one column
kernel: ../../../kernels/matmul/matmul.cpp
block_dim: 3
args: {m: 129, n: 257, k: 321}
reference: ../../../kernels/matmul/reference.py
tensors:
  a: {dtype: half, shape: [129, 321], init: random}
  b: {dtype: half, shape: [321, 257], init: random}
  c: {dtype: float, shape: [129, 257], output: true, atol: 1e-4}
---
test:
  name: the five stages run on the 910A
kernel: ../../../kernels/five_stage_matmul/five_stage_matmul.cpp
chip: 910A
block_dim: 2
args: {m: 64, n: 48, k: 32}
reference: ../../../kernels/matmul/reference.py
tensors:
  a: {dtype: half, shape: [64, 32], init: random}
  b: {dtype: half, shape: [32, 48], init: random}
  c: {dtype: float, shape: [64, 48], output: true, atol: 1e-4}
