test:
  name: vector calls pass as template arguments of their documented types
kernel: signatures.cpp
entry: calls_as_arguments
block_dim: 1
tensors:
  x: {dtype: float, shape: [64], init: random, range: [1, 2]}
  z: {dtype: float, shape: [64], formula: log(6 * x)}
---
test:
  name: a scalar converts to an element type that the call names
kernel: signatures.cpp
entry: converted_scalar
block_dim: 1
tensors:
  x: {dtype: float, shape: [64], init: random, range: [1, 2]}
  z: {dtype: float, shape: [64], formula: x + 2}
---
test:
  name: a conditional expression chooses between a half and an integer
kernel: signatures.cpp
entry: chosen_half
block_dim: 1
tensors:
  x: {dtype: float, shape: [64], init: random, range: [1, 2]}
  z: {dtype: float, shape: [64], formula: x + 2.5}
---
test:
  name: the device compiler's scalar built-in functions
  prints: [bits 59 59, casts 2 3 -3 -2, odd 2050.0, stored 7]
kernel: signatures.cpp
entry: scalar_built_ins
block_dim: 1
tensors:
  x: {dtype: float, shape: [64], init: random, range: [1, 2]}
  z: {dtype: float, shape: [64], init: zeros, output: true}
---
test:
  name: a layout gives a tensor its size
  prints: ["sizes 64 64, next 256", parts 8 16]
kernel: signatures.cpp
entry: tensors_of_layouts
block_dim: 1
tensors:
  x: {dtype: float, shape: [64], init: random, range: [1, 2]}
  z: {dtype: float, shape: [64], init: zeros}
