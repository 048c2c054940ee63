test:
  name: a repeated call follows a change of its tensor
kernel: repeats.cpp
entry: one_thing_changes
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: arange}
  z: {dtype: float, shape: [256], output: true, formula: "(x >= 64 && x < 128 || x >= 192) ? 1001 : x + 1"}
---
test:
  name: a repeated call follows a change of the mask
kernel: repeats.cpp
entry: one_thing_changes
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: arange}
  z: {dtype: float, shape: [256], output: true, formula: "(x >= 72 && x < 128 || x >= 200) ? 0 : x + 1"}
---
test:
  name: a repeated call follows a change of its scalar
kernel: repeats.cpp
entry: one_thing_changes
block_dim: 1
args: {fixed: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: arange}
  z: {dtype: float, shape: [256], output: true, formula: "(x >= 64 && x < 128 || x >= 192) ? x + 2 : x + 1"}
---
test:
  name: a repeated call follows a change of the atomic mode
kernel: repeats.cpp
entry: one_thing_changes
block_dim: 1
args: {fixed: 3}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: arange}
  z: {dtype: float, shape: [256], output: true, formula: "(x >= 64 && x < 128 || x >= 192) ? 2 * x + 2 : x + 1"}
---
test:
  name: a repeated copy leaves its tensor far behind
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, at: stray, says: 4000000 to 4000255}
kernel: repeats.cpp
entry: last_round_strays
block_dim: 1
args: {fixed: 1000000}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: arange}
  z: {dtype: float, shape: [256], init: zeros}
