test:
  name: vector chains and GetValue under auto-sync
kernel: silent.cpp
entry: auto_synced
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [4], output: true}
---
test:
  name: DataCopyPad of a few bytes at any address
kernel: silent.cpp
entry: few_bytes_anywhere
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [12], init: random}
  z: {dtype: float, shape: [12], output: true, formula: x}
---
test:
  name: uninitialised padding that is computed on and discarded
kernel: silent.cpp
entry: uninit_discarded
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [10], init: random}
  z: {dtype: float, shape: [10], output: true, formula: abs(x)}
---
test:
  name: uninitialised data in an output that is overwritten
kernel: silent.cpp
entry: uninit_overwritten
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [16], init: random}
  z: {dtype: float, shape: [16], output: true, formula: x}
---
test:
  name: operations in place
kernel: silent.cpp
entry: in_place
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [512], init: random}
  z: {dtype: float, shape: [512], output: true, formula: abs(x)}
---
test:
  name: masked lanes beside a copy
kernel: silent.cpp
entry: masked_rows
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true}
---
test:
  name: a gather beside a copy into its buffer
kernel: silent.cpp
entry: gather_beside_a_copy
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [128], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: copies of one core that overlap with the same bytes
kernel: silent.cpp
entry: tail_stepped_back
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [20], init: random}
  z: {dtype: float, shape: [20], output: true, formula: x}
---
test:
  name: atomic writes from several cores
kernel: silent.cpp
entry: atomics
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros, formula: 8 * x}
---
test:
  name: accesses that other flags order
kernel: silent.cpp
entry: ordered_by_other_flags
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: x}
---
test:
  name: pipes that a cross-core flag orders
kernel: silent.cpp
entry: round_trip
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [128], init: random}
  z: {dtype: float, shape: [128], output: true, formula: x}
---
test:
  name: tiles handed over across SyncAll
kernel: silent.cpp
entry: hardware_barrier
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1024], init: random}
  z: {dtype: float, shape: [1024], output: true, formula: x}
---
test:
  name: tiles handed over across the software SyncAll
kernel: silent.cpp
entry: software_barrier
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1024], init: random}
  z: {dtype: float, shape: [1024], output: true, formula: x}
---
test:
  name: a barrier that polls with DataCopy
kernel: silent.cpp
entry: barrier_by_copies
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1024], init: random}
  z: {dtype: float, shape: [1024], output: true, formula: x}
---
test:
  name: a barrier that polls an atomic counter
kernel: silent.cpp
entry: barrier_by_counter
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1024], init: random}
  z: {dtype: float, shape: [1024], output: true, formula: x}
---
test:
  name: a barrier that polls with GetValue
kernel: silent.cpp
entry: barrier_by_scalars
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1024], init: random}
  z: {dtype: float, shape: [1024], output: true, formula: x}
---
test:
  name: a barrier that polls through a pointer
kernel: silent.cpp
entry: barrier_by_pointers
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1024], init: random}
  z: {dtype: float, shape: [1024], output: true, formula: x}
---
test:
  name: a mailbox that is polled
kernel: silent.cpp
entry: mailbox
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true, formula: x}
---
test:
  name: IBSet and IBWait
kernel: silent.cpp
entry: ib_flags
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true, formula: x}
---
test:
  name: scalar stores to a line for each core
kernel: silent.cpp
entry: a_line_each
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: x}
---
test:
  name: a mailbox that is full at the first look
kernel: silent.cpp
entry: mailbox
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true, formula: x}
---
test:
  name: an uninitialised integer less itself is zero
kernel: silent.cpp
entry: less_itself
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: x * 0}
---
test:
  name: an uninitialised float less itself may be NaN
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: [less_itself]}
kernel: silent.cpp
entry: less_itself
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: adding zero to integers in place needs no barrier after it
kernel: silent.cpp
entry: rows_of_indices
auto_sync: false
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true, formula: x}
---
test:
  name: adding one in place needs a barrier after it
  status: failed
  diagnostics:
    - {code: race, at: [rows]}
kernel: silent.cpp
entry: rows_of_indices
auto_sync: false
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
