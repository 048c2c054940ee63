test:
  name: the part of a buffer beyond UB is not touched
  diagnostics:
    - {code: buffer-overflow, severity: warning, at: last, says: does not fit}
kernel: effects.cpp
entry: beyond_ub
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: the part of a buffer beyond UB is not touched, without values
  options: [--timing-only]
  diagnostics:
    - {code: buffer-overflow, severity: warning, at: last}
kernel: effects.cpp
entry: beyond_ub
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: one element beyond UB is written
  status: failed
  diagnostics:
    - {code: buffer-overflow, severity: error, at: [last, one_more], says: bytes 196608 to 196611}
kernel: effects.cpp
entry: beyond_ub
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a write beyond UB cannot be suppressed
  options: [--no-checks]
  status: failed
  diagnostics:
    - {code: buffer-overflow, severity: error}
kernel: effects.cpp
entry: beyond_ub
block_dim: 1
args: {which: 1}
workspace: 8192
suppress: [{code: buffer-overflow}]
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: SetValue on a later buffer beyond UB names that buffer
  status: failed
  diagnostics:
    - {code: buffer-overflow, severity: error, at: [later, scalar]}
kernel: effects.cpp
entry: beyond_ub
block_dim: 1
args: {which: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a library call's scratch space lies beyond UB
  status: failed
  diagnostics:
    - {code: buffer-overflow, severity: error, at: [last, scratch]}
kernel: effects.cpp
entry: beyond_ub
block_dim: 1
args: {which: 3}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: the part of a buffer beyond its pool is not touched
  diagnostics:
    - {code: buffer-overflow, severity: warning, at: inner, says: the pool holds 256}
kernel: effects.cpp
entry: beyond_pool
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: nothing lies behind the pool
  diagnostics:
    - {code: buffer-overflow, severity: warning, at: inner}
kernel: effects.cpp
entry: beyond_pool
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: a buffer leaves its pool for another buffer
  status: failed
  diagnostics:
    - {code: buffer-overflow, severity: error, at: [inner, spill, behind]}
kernel: effects.cpp
entry: beyond_pool
block_dim: 1
args: {which: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: a buffer that leaves its pool can be suppressed
kernel: effects.cpp
entry: beyond_pool
block_dim: 1
args: {which: 2}
workspace: 8192
suppress: [{code: buffer-overflow}]
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: a CO2 queue is not used
  diagnostics:
    - {code: bad-parameter, severity: warning, at: absent, says: CO2}
kernel: effects.cpp
entry: odd_buffers
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: a CO2 queue is used
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [absent, use_absent], says: CO2}
kernel: effects.cpp
entry: odd_buffers
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a queue of no buffers is not used
  diagnostics:
    - {code: queue-exhausted, severity: warning, at: none}
kernel: effects.cpp
entry: odd_buffers
block_dim: 1
args: {which: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: a queue of no buffers is used
  status: failed
  diagnostics:
    - {code: queue-exhausted, severity: error, at: take_none}
kernel: effects.cpp
entry: odd_buffers
block_dim: 1
args: {which: 3}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: the run goes on after more than 64 buffers
  status: failed
  diagnostics:
    - {code: buffer-overflow, severity: error, says: at most 64}
kernel: effects.cpp
entry: odd_buffers
block_dim: 1
args: {which: 4}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: a tensor is freed to a queue with the same events
  diagnostics:
    - {code: bad-free, severity: warning, at: free_alike}
kernel: effects.cpp
entry: mixed_up_queues
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: a tensor is freed to a queue with other events
  status: failed
  diagnostics:
    - {code: bad-free, severity: error, at: free_other}
kernel: effects.cpp
entry: mixed_up_queues
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: a queue carries another queue's tensor
  diagnostics:
    - {code: bad-free, severity: warning, at: enque, says: another queue}
kernel: effects.cpp
entry: mixed_up_queues
block_dim: 1
args: {which: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: a queue carries a TBuf's tensor
  diagnostics:
    - {code: bad-free, severity: warning, at: enque, says: not allocated from a queue}
kernel: effects.cpp
entry: mixed_up_queues
block_dim: 1
args: {which: 3}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: a second DeQue gives the same tensor
  diagnostics:
    - {code: queue-empty, severity: warning, at: deque_again}
kernel: effects.cpp
entry: mixed_up_queues
block_dim: 1
args: {which: 4}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: a missing EnQue is not reported again as a race
  status: failed
  diagnostics:
    - {code: queue-empty, severity: error, at: deque}
kernel: effects.cpp
entry: mixed_up_queues
block_dim: 1
args: {which: 5}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 1"}
---
test:
  name: GatherMask keeps too many, and nothing lies behind
  diagnostics:
    - {code: local-out-of-bounds, severity: warning, at: sieve}
kernel: effects.cpp
entry: keeps_too_many
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], formula: "i"}
---
test:
  name: GatherMask keeps too many, and runs into another buffer
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: sieve, says: 224 bytes past}
kernel: effects.cpp
entry: keeps_too_many
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], formula: "i"}
---
test:
  name: a pointer into a buffer leads beyond UB
  status: failed
  diagnostics:
    - {code: buffer-overflow, severity: error, at: [last, pointer]}
kernel: effects.cpp
entry: beyond_ub
block_dim: 1
args: {which: 4}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
