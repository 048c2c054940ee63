test:
  name: a lost update through the data cache is one diagnostic
  status: failed
  diagnostics:
    - {code: gm-race, severity: error, at: update, says: an update can be lost, hint: SetAtomicAdd}
kernel: kernels.cpp
entry: races_to_add_with_scalars
block_dim: 2
args: {late: 0, pauses: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [128], init: random}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: a lost update by copies is one diagnostic
  status: failed
  diagnostics:
    - {code: gm-race, severity: error, at: fetch_total, says: an update can be lost}
kernel: kernels.cpp
entry: races_to_add_with_copies
block_dim: 2
args: {late: 1, pauses: 8}
workspace: 8192
tensors:
  x: {dtype: float, shape: [128], init: random}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: blocks that take turns on one core are not ordered by that
  status: failed
  diagnostics:
    - {code: gm-race, severity: error, at: [last_block, first_block], says: two blocks}
kernel: kernels.cpp
entry: first_block_to_last
block_dim: 49
args: {late: 0, pauses: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: x}
