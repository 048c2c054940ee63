test:
  name: the built-in copies, loads and products take pointers that are offsets
kernel: builtins.cpp
entry: raw_products
block_dim: 1
params: {gives: raw_products}
reference: calls.py
tensors:
  a: {dtype: half, shape: [32, 48], init: random}
  bt: {dtype: half, shape: [16, 48], init: random}
  b: {dtype: half, shape: [48, 16], init: random}
  bias: {dtype: half, shape: [16], init: random}
  c: {dtype: float, shape: [4, 32, 16], output: true, atol: 1e-4}
---
test:
  name: set_fpc and set_quant_pre give the scales of a built-in copy of results
kernel: builtins.cpp
entry: raw_scales
block_dim: 1
params: {gives: raw_scales}
reference: calls.py
tensors:
  a: {dtype: int8, shape: [16, 32], init: random}
  bt: {dtype: int8, shape: [16, 32], init: random}
  scales: {dtype: uint64, shape: [16], init: 1006632960}
  by_column: {dtype: half, shape: [16, 16], output: true}
  scaled: {dtype: half, shape: [16, 16], output: true}
---
test:
  name: the cube's calls of other chips compile when they are not reached
kernel: builtins.cpp
entry: other_chips
block_dim: 1
args: {which: 0}
tensors:
  c: {dtype: float, shape: [256], init: 0}
---
test:
  name: a load of a later chip is refused when it is reached
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [later_load], says: LoadData2DParamsV2}
kernel: builtins.cpp
entry: other_chips
block_dim: 1
args: {which: 1}
tensors:
  c: {dtype: float, shape: [256], init: 0}
---
test:
  name: a built-in with packed fields is unsupported by name
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [packed], says: copy_matrix_cc_to_gm with its fields packed}
kernel: builtins.cpp
entry: other_chips
block_dim: 1
args: {which: 2}
tensors:
  c: {dtype: float, shape: [256], init: 0}
---
test:
  name: the calls under the API load and multiply as their documented twins do
kernel: inner.cpp
entry: inner_calls
block_dim: 1
params: {gives: inner_calls}
reference: calls.py
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], init: zeros, output: true, atol: 1e-4}
---
test:
  name: the calls under the API scale results and write them atomically
kernel: inner.cpp
entry: inner_results
block_dim: 1
params: {gives: inner_results}
reference: calls.py
tensors:
  a: {dtype: int8, shape: [16, 32], init: random}
  bt: {dtype: int8, shape: [16, 32], init: random}
  scales: {dtype: uint64, shape: [16], init: 1006632960}
  scaled: {dtype: half, shape: [4, 16, 16], output: true}
  clamped: {dtype: int32, shape: [3, 16, 16], init: 100, output: true}
---
test:
  name: the calls under the API set the registers of loads and products
kernel: inner.cpp
entry: inner_settings
block_dim: 1
params: {gives: inner_settings}
reference: calls.py
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bias: {dtype: half, shape: [32], init: random}
  c: {dtype: float, shape: [2, 16, 16], output: true, atol: 1e-4}
  modes: {dtype: int32, shape: [1], output: true}
---
test:
  name: the calls under the API and the built-ins multiply sparse matrices
kernel: inner.cpp
entry: inner_sparse
block_dim: 1
params: {gives: sparse_thrice}
reference: calls.py
tensors:
  a: {dtype: int8, shape: [16, 64], init: random, range: [-128, 127]}
  bt: {dtype: int8, shape: [16, 32], init: random, range: [-128, 127]}
  indices: {dtype: uint8, shape: [16, 8], init: random, range: [0, 255]}
  c: {dtype: int32, shape: [16, 16], output: true}
---
test:
  name: the calls under the API copy between UB and L1 on a coupled chip
kernel: inner.cpp
entry: inner_copies
chip: 310P3
block_dim: 1
params: {gives: two_copies}
reference: calls.py
tensors:
  a: {dtype: half, shape: [16, 32], init: random}
  copies: {dtype: half, shape: [2, 16, 32], output: true}
