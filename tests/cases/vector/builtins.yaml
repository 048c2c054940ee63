test:
  name: built-ins for arithmetic follow the mask register and their strides
kernel: builtins.cpp
entry: arithmetic
params: {rows_of: arithmetic}
reference: builtins.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  y: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  z: {dtype: float, shape: [24, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: built-ins for reductions
kernel: builtins.cpp
entry: reductions
params: {rows_of: reductions}
reference: builtins.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  y: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  z: {dtype: float, shape: [8, 512], output: true, rtol: 1e-5, atol: 1e-4}
---
test:
  name: a vconv built-in's name gives its types and rounding
kernel: builtins.cpp
entry: conversions
params: {rows_of: conversions}
reference: builtins.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  y: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  z: {dtype: float, shape: [10, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: built-ins that compare, select and gather
kernel: builtins.cpp
entry: choices
params: {rows_of: choices}
reference: builtins.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  y: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  z: {dtype: float, shape: [7, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: built-ins that sort and merge
kernel: builtins.cpp
entry: orders
params: {rows_of: orders}
reference: builtins.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  y: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  z: {dtype: float, shape: [2, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: built-ins that transpose
kernel: builtins.cpp
entry: transposes
params: {rows_of: transposes}
reference: builtins.py
tensors:
  x: {dtype: half, shape: [512], init: random, range: [-12, 12]}
  y: {dtype: half, shape: [512], init: random, range: [-12, 12]}
  z: {dtype: half, shape: [2, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: the Impl calls take pointers
kernel: builtins.cpp
entry: impl_calls
params: {rows_of: impl_calls}
reference: builtins.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  y: {dtype: float, shape: [512], init: random, range: [-12, 12]}
  z: {dtype: float, shape: [8, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: a built-in with an undocumented mode is unsupported
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [switched], says: vadd with a mode switched on}
kernel: builtins.cpp
entry: switched
tensors:
  x: {dtype: float, shape: [512], init: ones}
  y: {dtype: float, shape: [512], init: ones}
  z: {dtype: float, shape: [512], output: true}
---
test:
  name: the Impl calls on reals
kernel: builtins.cpp
entry: impl_reals
params: {rows_of: impl_reals}
reference: builtins.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [0.5, 4]}
  y: {dtype: float, shape: [512], init: random, range: [0.5, 4]}
  z: {dtype: float, shape: [45, 512], output: true, rtol: 4e-3, atol: 0}
---
test:
  name: the Impl calls on integers
kernel: builtins.cpp
entry: impl_integers
params: {rows_of: impl_integers}
reference: builtins.py
tensors:
  x: {dtype: int16, shape: [512], init: random, range: [-900, 900]}
  y: {dtype: int16, shape: [512], init: random, range: [-900, 900]}
  z: {dtype: int16, shape: [11, 512], output: true, rtol: 0, atol: 0}
---
test:
  name: the Impl calls that reduce
kernel: builtins.cpp
entry: impl_reductions
params: {rows_of: impl_reductions}
reference: builtins.py
tensors:
  x: {dtype: float, shape: [512], init: random, range: [1, 9]}
  y: {dtype: float, shape: [512], init: random, range: [1, 9]}
  z: {dtype: float, shape: [7, 512], output: true, rtol: 1e-5, atol: 0}
