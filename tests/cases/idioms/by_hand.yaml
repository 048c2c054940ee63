test:
  name: a tensor can be placed field by field, in any order
kernel: by_hand.cpp
entry: fields
tensors:
  x: {dtype: float, shape: [64], init: random}
  y: {dtype: float, shape: [64], formula: 3 * x}
---
test:
  name: a buffer's handle stands for its tensor
kernel: by_hand.cpp
entry: handles
tensors:
  x: {dtype: float, shape: [64], init: random}
  y: {dtype: float, shape: [64], formula: 3 * x}
---
test:
  name: a tensor from SetAddr keeps the bounds of its buffer
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: [copy], says: 32 bytes past the end}
kernel: by_hand.cpp
entry: overrun
tensors:
  x: {dtype: float, shape: [72], init: ones}
  y: {dtype: float, shape: [64], formula: 3}
---
test:
  name: two tensors that are placed on the same bytes race
  status: failed
  diagnostics:
    - {code: race, at: [fill, use]}
kernel: by_hand.cpp
entry: racing
auto_sync: false
tensors:
  x: {dtype: float, shape: [64], init: random}
  y: {dtype: float, shape: [64], init: zeros}
---
test:
  name: complex tensors are copied, and read and written by element
kernel: by_hand.cpp
entry: conjugate
tensors:
  x: {dtype: float, shape: [8], init: random}
  y: {dtype: float, shape: [8], formula: "i % 2 == 1 ? -x : x"}
---
test:
  name: a tensor keeps its trait's layout, and another chip's call compiles
kernel: by_hand.cpp
entry: traits
tensors:
  x: {dtype: float, shape: [64], init: random}
  y: {dtype: float, shape: [64], formula: x}
---
test:
  name: another chip's scalar call is refused when it is reached
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [atomic], says: this chip does not have AtomicAdd}
kernel: by_hand.cpp
entry: traits
block_dim: 2
tensors:
  x: {dtype: float, shape: [64], init: random}
  y: {dtype: float, shape: [64], formula: x}
---
test:
  name: a kernel that is shared with other chips runs
kernel: by_hand.cpp
entry: shared
tensors:
  x: {dtype: float, shape: [64], init: random}
  y: {dtype: float, shape: [64], formula: x}
---
test:
  name: get_para_base is unsupported when it is reached
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [arguments], says: get_para_base}
kernel: by_hand.cpp
entry: shared
block_dim: 2
tensors:
  x: {dtype: float, shape: [64], init: random}
  y: {dtype: float, shape: [64], formula: x}
