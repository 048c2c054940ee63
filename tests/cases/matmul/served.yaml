test:
  name: two vector cores take blocks from one cube core, down M first
kernel: served.cpp
entry: doubled
workspace: 15360
args: {sync: true, order: 0}
reference: doubled.py
tensors:
  a: {dtype: half, shape: [80, 72], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [72, 48], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [80, 48], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: blocks come along N first
kernel: served.cpp
entry: doubled
workspace: 15360
args: {sync: true, order: 1}
reference: doubled.py
tensors:
  a: {dtype: half, shape: [80, 72], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [72, 48], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [80, 48], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: the cube core runs ahead into a workspace
kernel: served.cpp
entry: doubled
workspace: 15360
args: {sync: false, order: 0}
reference: doubled.py
tensors:
  a: {dtype: half, shape: [80, 72], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [72, 48], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [80, 48], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: a coupled chip gives blocks to its own UB
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [block], says: SetLocalWorkspace}
kernel: served.cpp
entry: doubled
workspace: 15360
args: {sync: true, order: 0}
chip: 310P3
block_dim: 2
reference: doubled.py
tensors:
  a: {dtype: half, shape: [80, 72], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [72, 48], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [80, 48], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: A comes from UB and C goes there
kernel: served.cpp
entry: through_ub
reference: product.py
tensors:
  a: {dtype: half, shape: [80, 72], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [72, 48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [80, 48], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: A comes from UB on a coupled chip
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [whole], says: SetLocalWorkspace}
kernel: served.cpp
entry: through_ub
chip: 310P3
block_dim: 2
reference: product.py
tensors:
  a: {dtype: half, shape: [80, 72], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [72, 48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [80, 48], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: a second object reads what an asynchronous call has written
kernel: served.cpp
entry: chained
workspace: 7680
args: {waits: 1}
reference: chained.py
tensors:
  a: {dtype: half, shape: [80, 72], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [72, 48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [80, 48], output: true, rtol: 5e-3, atol: 2e-2}
---
test:
  name: a wait with no call to wait for hangs
  status: failed
  diagnostics:
    - {code: deadlock, at: [wait, register], says: "the Matmul object's reply"}
kernel: served.cpp
entry: chained
workspace: 7680
args: {waits: 2}
tensors:
  a: {dtype: half, shape: [80, 72], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [72, 48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [80, 48], output: true}
---
test:
  name: a batch of heads
kernel: served.cpp
entry: heads
reference: heads.py
tensors:
  a: {dtype: half, shape: [2, 20, 3, 40], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [2, 24, 3, 40], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [2, 3, 20, 24], output: true, rtol: 1e-4, atol: 1e-4}
