test:
  name: Reciprocal and Rsqrt give the manual's examples and boundary values
kernel: state.cpp
entry: estimates
block_dim: 1
params: {rows_of: estimates}
reference: calls.py
tensors:
  x: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: half, shape: [2, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: each call leaves the mask that it leaves on Atlas A2
kernel: state.cpp
entry: left_masks
block_dim: 1
params: {rows_of: left_masks}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [13, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: each call leaves the mask that it leaves on the 310P
kernel: state.cpp
entry: left_masks_on_310p
chip: 310P3
block_dim: 1
params: {rows_of: left_masks_on_310p}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [4, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: Select loads the compare register, and ReduceMax leaves its last pass's index
kernel: state.cpp
entry: compare_register
block_dim: 1
params: {rows_of: compare_register}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [3, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: the saturation flags reach sums and casts
kernel: state.cpp
entry: saturating
block_dim: 1
params: {rows_of: saturating}
reference: calls.py
tensors:
  x: {dtype: int16, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: int16, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: int16, shape: [1, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: older names and small helpers
kernel: state.cpp
entry: other_names
block_dim: 1
params: {rows_of: other_names}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [6, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: region proposals are sorted and merged on the 310P
kernel: state.cpp
entry: proposals
chip: 310P3
block_dim: 1
params: {rows_of: proposals}
reference: calls.py
tensors:
  x: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: half, shape: [2, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: the 310B's count forms compare a tail and ignore isSetMask
kernel: state.cpp
entry: counts_on_310b
chip: 310B1
block_dim: 1
params: {rows_of: counts_on_310b}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [2, 512], output: true, rtol: 0, atol: 0}
