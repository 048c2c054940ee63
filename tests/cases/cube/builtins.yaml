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
block_dim: 1
params: {gives: inner_calls}
reference: calls.py
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], init: zeros, output: true, atol: 1e-4}
