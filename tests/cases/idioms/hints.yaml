test:
  name: multiplying uninitialised data by zero does not clear it
  status: failed
  diagnostics: [{code: uninit-reaches-gm, at: [store, times_zero], hint: Duplicate}]
kernel: builtins.cpp
entry: cleared_by_zero
block_dim: 1
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: a race on a queue's buffer says which pipes its position orders
  status: failed
  diagnostics: [{code: race, at: [use, load], hint: a VECCALC queue neither}]
kernel: builtins.cpp
entry: load_through_veccalc
block_dim: 1
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  z: {dtype: int32, shape: [8], init: zeros}
