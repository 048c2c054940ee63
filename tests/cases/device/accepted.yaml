test:
  name: constants, implicit conversions and casts through float are accepted
kernel: accepted.cpp
entry: scalars
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "1.5 + 0.5 + 9 + 3 + 3 + 1"}
---
test:
  name: device functions, lambdas and folded calls are accepted
kernel: accepted.cpp
entry: calls
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "6 + 4 + 1 + 8"}
---
test:
  name: arrays that are not alive together share the stack
kernel: accepted.cpp
entry: stack
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "6 + 1 + 2"}
---
test:
  name: pointers that keep their address space are accepted
kernel: accepted.cpp
entry: address_spaces
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "4 * 3"}
---
test:
  name: a wrong type behind if constexpr is accepted
kernel: accepted.cpp
entry: guarded_types
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "3"}
