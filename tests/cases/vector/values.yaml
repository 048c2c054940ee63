test:
  name: arithmetic on half overflows as NumPy does
kernel: calls.cpp
entry: arithmetic_half
block_dim: 1
params: {rows_of: arithmetic}
reference: calls.py
tensors:
  x: {dtype: half, shape: [512], init: random, range: [-300, 300]}
  y: {dtype: half, shape: [512], init: random, range: [-300, 300]}
  z: {dtype: half, shape: [12, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: arithmetic on float
kernel: calls.cpp
entry: arithmetic_float
block_dim: 1
params: {rows_of: arithmetic}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [12, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: arithmetic on int16 wraps
kernel: calls.cpp
entry: arithmetic_int16
block_dim: 1
params: {rows_of: arithmetic}
reference: calls.py
tensors:
  x: {dtype: int16, shape: [512], init: random, range: [-32768, 32767]}
  y: {dtype: int16, shape: [512], init: random, range: [-32768, 32767]}
  z: {dtype: int16, shape: [12, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: arithmetic on int32 wraps
kernel: calls.cpp
entry: arithmetic_int32
block_dim: 1
params: {rows_of: arithmetic}
reference: calls.py
tensors:
  x: {dtype: int32, shape: [512], init: random, range: [-2147483648, 2147483647]}
  y: {dtype: int32, shape: [512], init: random, range: [-2147483648, 2147483647]}
  z: {dtype: int32, shape: [12, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: functions and compounds of half round at each stage
kernel: calls.cpp
entry: functions_half
block_dim: 1
params: {rows_of: functions}
reference: calls.py
tensors:
  x: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: half, shape: [15, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: functions and compounds of float round at each stage
kernel: calls.cpp
entry: functions_float
block_dim: 1
params: {rows_of: functions}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [15, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: logic and shifts
kernel: calls.cpp
entry: logic
block_dim: 1
params: {rows_of: logic}
reference: calls.py
tensors:
  x: {dtype: int16, shape: [512], init: random, range: [-32768, 32767]}
  y: {dtype: int16, shape: [512], init: random, range: [-32768, 32767]}
  z: {dtype: int16, shape: [7, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: masks, strides and counter mode
kernel: calls.cpp
entry: masks
block_dim: 1
params: {rows_of: masks}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [8, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: casts round and saturate
kernel: calls.cpp
entry: casts
block_dim: 1
params: {rows_of: casts}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-200, 200]}
  y: {dtype: float, shape: [512], init: random, range: [-200, 200]}
  z: {dtype: float, shape: [12, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: compound casts and dequantisation
kernel: calls.cpp
entry: quantising
block_dim: 1
params: {rows_of: quantising}
reference: calls.py
tensors:
  x: {dtype: int16, shape: [512], init: random, range: [-300, 300]}
  y: {dtype: int16, shape: [512], init: random, range: [-300, 300]}
  z: {dtype: int8, shape: [5, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: comparisons feed every mode of Select
kernel: calls.cpp
entry: selecting
block_dim: 1
params: {rows_of: selecting}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-3, 3]}
  y: {dtype: float, shape: [512], init: random, range: [-3, 3]}
  z: {dtype: float, shape: [12, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: reductions add as a tree and find the first extreme
kernel: calls.cpp
entry: reducing
block_dim: 1
params: {rows_of: reducing}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [13, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: broadcasts and transposes
kernel: calls.cpp
entry: moving
block_dim: 1
params: {rows_of: moving}
reference: calls.py
tensors:
  x: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: half, shape: [6, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: gathers by offset, by block and by mask
kernel: calls.cpp
entry: gathering
block_dim: 1
params: {rows_of: gathering}
reference: calls.py
tensors:
  x: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: half, shape: [5, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: sorts and merges
kernel: calls.cpp
entry: sorting
block_dim: 1
params: {rows_of: sorting}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [3, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: unwritten padding that is not chosen taints nothing
kernel: calls.cpp
entry: padding
block_dim: 1
params: {rows_of: padding}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [3, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: scalar calls give their documented values
kernel: calls.cpp
entry: scalars
block_dim: 1
params: {rows_of: scalars}
reference: calls.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: float, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: float, shape: [1, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: 310B fills masked blocks, sums in passes and scatters
kernel: calls.cpp
entry: on_310b
chip: 310B1
block_dim: 1
params: {rows_of: on_310b}
reference: calls.py
tensors:
  x: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: half, shape: [3, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: TensorTrait elements, scaled casts and address lists in tensors
kernel: calls.cpp
entry: rarer_forms
block_dim: 1
params: {rows_of: rarer_forms}
reference: calls.py
tensors:
  x: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  y: {dtype: half, shape: [512], init: random, range: [-8, 8]}
  z: {dtype: half, shape: [6, 512], output: true, rtol: 0, atol: 0}
