test:
  name: a struct is read from UB after a raw copy
kernel: builtins.cpp
entry: struct_through_ub
block_dim: 1
reference: expected.py
attrs: {entry: struct_through_ub}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [1], output: true}
---
test:
  name: raw arithmetic obeys the mask register and its strides
kernel: builtins.cpp
entry: raw_arithmetic
block_dim: 1
reference: expected.py
attrs: {entry: raw_arithmetic}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [6], output: true}
---
test:
  name: raw atomic settings add up three cores
kernel: builtins.cpp
entry: raw_atomic_sum
block_dim: 3
reference: expected.py
attrs: {entry: raw_atomic_sum}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [8], init: zeros, output: true}
---
test:
  name: dcci makes a scalar store visible to a copy
kernel: builtins.cpp
entry: raw_flush
block_dim: 1
reference: expected.py
attrs: {entry: raw_flush}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [24], init: zeros, output: true}
---
test:
  name: a tile survives in the spill buffer
  prints: ["dump_size=10", "desc=7"]
kernel: builtins.cpp
entry: spill
block_dim: 1
workspace: 128
reference: expected.py
attrs: {entry: spill}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [16], output: true}
---
test:
  name: the atomic store's setting reads back
kernel: builtins.cpp
entry: atomic_config
block_dim: 1
reference: expected.py
attrs: {entry: atomic_config}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [1], output: true}
---
test:
  name: DataCopy's count of int4b_t counts bytes
kernel: builtins.cpp
entry: packed_count
block_dim: 1
reference: expected.py
attrs: {entry: packed_count}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [8], output: true}
---
test:
  name: a kernel may reopen the namespace tik2
kernel: builtins.cpp
entry: old_namespace
block_dim: 1
reference: expected.py
attrs: {entry: old_namespace}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [1], output: true}
---
test:
  name: Concat and Extract are also the older names of the proposal calls
kernel: builtins.cpp
entry: old_proposals
chip: 910A
block_dim: 1
tensors:
  x: {dtype: half, shape: [16], init: arange}
  z: {dtype: half, shape: [16], output: true, formula: x}
