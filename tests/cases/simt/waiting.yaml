test:
  name: one lane of each warp takes a lock
kernel: waiting.cpp
entry: locked_sum
chip: 950PR_9589
block_dim: 2
threads: 64
args: {takers: 1, fences: 1}
tensors:
  lock: {dtype: uint32, shape: [1], output: true, init: zeros}
  z: {dtype: int32, shape: [1], init: zeros, formula: 4}
---
test:
  name: a lock without a fence orders nothing
  status: failed
  diagnostics:
    - {code: thread-race, at: [guarded]}
kernel: waiting.cpp
entry: locked_sum
chip: 950PR_9589
block_dim: 2
threads: 64
args: {takers: 1, fences: 0}
tensors:
  lock: {dtype: uint32, shape: [1], output: true, init: zeros}
  z: {dtype: int32, shape: [1], init: zeros, formula: 4}
---
test:
  name: lanes of one warp that share a lock end with a warning
  diagnostics:
    - {code: deadlock, severity: warning, at: [take]}
kernel: waiting.cpp
entry: locked_sum
chip: 950PR_9589
block_dim: 2
threads: 64
args: {takers: 3, fences: 1}
tensors:
  lock: {dtype: uint32, shape: [1], output: true, init: zeros}
  z: {dtype: int32, shape: [1], init: zeros, formula: 12}
---
test:
  name: a flag hands over its own block's stores
kernel: waiting.cpp
entry: two_flags
chip: 950PR_9589
block_dim: 3
threads: 1
args: {awaited: 0, relays: 0}
tensors:
  words: {dtype: int32, shape: [2], output: true, init: zeros}
  flags: {dtype: int32, shape: [2], output: true, init: zeros}
  z: {dtype: int32, shape: [1], formula: 7}
---
test:
  name: a flag does not hand over another block's stores
  status: failed
  diagnostics:
    - {code: thread-race, at: [leave, collect]}
kernel: waiting.cpp
entry: two_flags
chip: 950PR_9589
block_dim: 3
threads: 1
args: {awaited: 1, relays: 0}
tensors:
  words: {dtype: int32, shape: [2], output: true, init: zeros}
  flags: {dtype: int32, shape: [2], output: true, init: zeros}
  z: {dtype: int32, shape: [1], formula: 7}
---
test:
  name: a block passes on the stores that it has waited for
kernel: waiting.cpp
entry: two_flags
chip: 950PR_9589
block_dim: 3
threads: 1
args: {awaited: 1, relays: 1}
tensors:
  words: {dtype: int32, shape: [2], output: true, init: zeros}
  flags: {dtype: int32, shape: [2], output: true, init: zeros}
  z: {dtype: int32, shape: [1], formula: 7}
---
test:
  name: threads that store while they poll let other blocks go on
kernel: waiting.cpp
entry: busy_wait
chip: 950PR_9589
block_dim: 2
threads: 64
tensors:
  words: {dtype: int32, shape: [3], output: true, init: zeros}
  tries: {dtype: int32, shape: [64], output: true, init: zeros}
  z: {dtype: int32, shape: [64], formula: 2}
---
test:
  name: blocks meet at a counter
kernel: waiting.cpp
entry: grid_barrier
chip: 950PR_9589
block_dim: 8
threads: 128
tensors:
  words: {dtype: int32, shape: [8], output: true, init: zeros}
  count: {dtype: uint32, shape: [1], output: true, init: zeros}
  z: {dtype: int32, shape: [8], formula: 7}
---
test:
  name: lanes may store one value in different iterations
kernel: waiting.cpp
entry: mark_seen
chip: 950PR_9589
threads: 64
args: {fault: 0}
tensors:
  z: {dtype: int32, shape: [64], formula: 1}
---
test:
  name: lanes that store different values in different iterations race
  status: failed
  diagnostics:
    - {code: thread-race, at: [mark]}
kernel: waiting.cpp
entry: mark_seen
chip: 950PR_9589
threads: 64
args: {fault: 1}
tensors:
  z: {dtype: int32, shape: [64], output: true, init: zeros}
---
test:
  name: a thread function has seven loops
kernel: waiting.cpp
entry: many_loops
chip: 950PR_9589
threads: 32
args: {count: 3}
tensors:
  z: {dtype: int32, shape: [32], formula: 333339}
---
test:
  name: a thread that polls forever reaches the time limit
  options: [--timeout, "1"]
  status: limit
  diagnostics:
    - {code: limit}
kernel: waiting.cpp
entry: endless
chip: 950PR_9589
threads: 1
args: {polls: 1}
tensors:
  flags: {dtype: int32, shape: [1], output: true, init: zeros}
---
test:
  name: a thread that computes forever reaches the time limit
  options: [--timeout, "1"]
  status: limit
  diagnostics:
    - {code: limit}
kernel: waiting.cpp
entry: endless
chip: 950PR_9589
threads: 1
args: {polls: 0}
tensors:
  flags: {dtype: int32, shape: [1], output: true, init: zeros}
---
test:
  name: a warp that polls in step waits for no lock of its own
kernel: waiting.cpp
entry: polls_in_step
chip: 950PR_9589
threads: 64
tensors:
  z: {dtype: int32, shape: [64], formula: 7}
