test:
  name: cores overwrite one another with identical bytes
  diagnostics:
    - {code: gm-race, severity: warning, at: hundred, says: identical}
kernel: cores.cpp
entry: hundred_halves
block_dim: 2
args: {fixed: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [112], init: random}
  z: {dtype: float, shape: [112], output: true, init: zeros}
---
test:
  name: a read follows one of the cores that store identical bytes
  diagnostics:
    - {code: gm-race, severity: warning, at: same_table, says: identical}
kernel: cores.cpp
entry: same_table
block_dim: 3
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: x}
---
test:
  name: a core stores identical bytes again after they were read
  diagnostics:
    - {code: gm-race, severity: warning, at: same_table, says: identical}
kernel: cores.cpp
entry: same_table
block_dim: 3
args: {fixed: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: x}
---
test:
  name: a read follows none of the cores that store identical bytes
  status: failed
  diagnostics:
    - {code: gm-race, severity: error, at: [table_read, same_table]}
kernel: cores.cpp
entry: same_table
block_dim: 3
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
