test:
  name: an operand off a block boundary
  status: failed
  diagnostics:
    - {code: misaligned, at: [misaligned], says: "UB address 16"}
kernel: calls.cpp
entry: misaligned
block_dim: 1
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [1, 512], output: true}
---
test:
  name: a type that the operation lacks
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [wrong_type], says: "int32_t"}
kernel: calls.cpp
entry: wrong_type
block_dim: 1
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [1, 512], output: true}
---
test:
  name: a rounding mode that the cast lacks
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [wrong_mode], says: "does not take CAST_NONE"}
kernel: calls.cpp
entry: wrong_mode
block_dim: 1
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [1, 512], output: true}
---
test:
  name: a gather offset beyond UB
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: [wild_offset], says: "1048576"}
kernel: calls.cpp
entry: wild_offset
block_dim: 1
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [1, 512], output: true}
---
test:
  name: a call that only later chips have
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [other_chip], says: "Subs"}
kernel: calls.cpp
entry: other_chip
block_dim: 1
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [1, 512], output: true}
---
test:
  name: 310B has no Brcb
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [broadcast], says: "does not exist on 310B1"}
kernel: calls.cpp
entry: broadcast
chip: 310B1
block_dim: 1
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [1, 512], output: true}
