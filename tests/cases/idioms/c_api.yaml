test:
  name: the C API computes on arrays that functions declare in UB
kernel: c_api.cpp
entry: arrays
block_dim: 2
auto_sync: false
tensors:
  x: {dtype: float, shape: [400], init: random, range: [-4, 4]}
  y: {dtype: float, shape: [400], init: random, range: [0, 8]}
  z: {dtype: float, shape: [400], formula: "max(floor(x * x) - 1, y)"}
---
test:
  name: a number that is cast to a pointer is an offset in UB
  prints: [desc=7, "6.000000, 7.000000]"]
kernel: c_api.cpp
entry: numbers
auto_sync: false
tensors:
  x: {dtype: float, shape: [64], init: random}
  y: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: x + 63}
---
test:
  name: calls of the C API race without a flag
  status: failed
  diagnostics:
    - {code: race, at: [fill, use]}
kernel: c_api.cpp
entry: unordered
auto_sync: false
tensors:
  x: {dtype: float, shape: [64], init: random}
  y: {dtype: float, shape: [64], init: zeros}
  z: {dtype: float, shape: [64], init: zeros}
