test:
  name: callbacks load transposed floats a base block at a time, and store C
kernel: own_parts.cpp
entry: callbacks
args: {mdl: false}
reference: rectified.py
tensors:
  a: {dtype: float, shape: [72, 40], init: random, range: [-1, 1]}
  b: {dtype: float, shape: [72, 48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [40, 48], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: under MDL a callback loads a whole step
kernel: own_parts.cpp
entry: callbacks
args: {mdl: true}
reference: rectified.py
tensors:
  a: {dtype: float, shape: [72, 40], init: random, range: [-1, 1]}
  b: {dtype: float, shape: [72, 48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [40, 48], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: the modules of a kernel's policy load and store for each vector core
kernel: own_parts.cpp
entry: modules
reference: rectified.py
tensors:
  a: {dtype: half, shape: [2, 40, 72], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [2, 48, 72], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [2, 40, 48], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: a module that would not be called is unsupported by name
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [scheduler], says: own Scheduler}
kernel: own_parts.cpp
entry: scheduler
