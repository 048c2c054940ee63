test:
  name: a block sums through an array in UB
kernel: pure.cpp
entry: block_sums
chip: 950PR_9589
block_dim: 3
threads: 256
args: {fault: 0}
reference: expected.py
params: {of: block_sums}
tensors:
  x: {dtype: int32, shape: [768], init: arange}
  z: {dtype: int32, shape: [3], output: true}
---
test:
  name: without its barrier the sum is a race
  status: failed
  diagnostics:
    - {code: thread-race, at: [fill, add]}
    - {code: thread-race, at: [add]}
kernel: pure.cpp
entry: block_sums
chip: 950PR_9589
block_dim: 3
threads: 256
args: {fault: 1}
tensors:
  x: {dtype: int32, shape: [768], init: arange}
  z: {dtype: int32, shape: [3], output: true}
---
test:
  name: threads that return miss the barrier
  status: failed
  diagnostics:
    - {code: barrier-divergence, at: [barrier], says: ends without}
kernel: pure.cpp
entry: block_sums
chip: 950PR_9589
block_dim: 3
threads: 256
args: {fault: 2}
tensors:
  x: {dtype: int32, shape: [768], init: arange}
  z: {dtype: int32, shape: [3], output: true}
---
test:
  name: an index past a static array is an overrun
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: [fill], says: "of 'part', which has 1024"}
    - {code: uninit-reaches-gm, at: [add]}
kernel: pure.cpp
entry: block_sums
chip: 950PR_9589
block_dim: 3
threads: 256
args: {fault: 3}
tensors:
  x: {dtype: int32, shape: [768], init: arange}
  z: {dtype: int32, shape: [3], output: true}
---
test:
  name: a block of two dimensions uses dynamic UB
kernel: pure.cpp
entry: rotate
chip: 950PR_9589
threads: [16, 4]
dynamic_ub: 256
reference: expected.py
params: {of: rotate}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [64], output: true}
---
test:
  name: the lanes of a warp make a volatile load together
kernel: pure.cpp
entry: one_load
chip: 950PR_9589
threads: 32
tensors:
  z: {dtype: int32, shape: [32], formula: 5}
---
test:
  name: too little dynamic UB is an overrun
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: [spare], says: the dynamic UB}
    - {code: local-out-of-bounds, at: [spare_read]}
kernel: pure.cpp
entry: rotate
chip: 950PR_9589
threads: 64
dynamic_ub: 128
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [64], output: true}
---
test:
  name: too much dynamic UB leaves no data cache
  status: failed
  diagnostics:
    - {code: buffer-overflow, says: 221184 in all}
kernel: pure.cpp
entry: rotate
chip: 950PR_9589
threads: 64
dynamic_ub: 220 KiB
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [64], output: true}
---
test:
  name: a SIMT kernel needs its threads
  status: invalid
  diagnostics:
    - {code: invalid-input, says: gives no `threads`}
kernel: pure.cpp
entry: rotate
chip: 950PR_9589
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [64], output: true}
---
test:
  name: without a launch bound a kernel takes 1024 threads
  status: failed
  diagnostics:
    - {code: too-many-threads, says: bound is 1024}
kernel: pure.cpp
entry: one_place
chip: 950PR_9589
threads: 2048
args: {fault: 0}
tensors:
  z: {dtype: int32, shape: [1], output: true}
---
test:
  name: threads may store one value in one place
kernel: pure.cpp
entry: one_place
chip: 950PR_9589
block_dim: 2
threads: 64
args: {fault: 0}
tensors:
  z: {dtype: int32, shape: [1], formula: 7}
---
test:
  name: threads that store different values race
  status: failed
  diagnostics:
    - {code: thread-race, at: [one_place]}
kernel: pure.cpp
entry: one_place
chip: 950PR_9589
threads: 64
args: {fault: 1}
tensors:
  z: {dtype: int32, shape: [1], output: true}
---
test:
  name: a fence and an atomic hand data to the last block
kernel: pure.cpp
entry: last_block
chip: 950PR_9589
block_dim: 4
threads: 32
args: {fault: 0}
reference: expected.py
params: {of: last_block}
tensors:
  x: {dtype: int32, shape: [128], init: arange}
  parts: {dtype: int32, shape: [4], output: true}
  count: {dtype: uint32, shape: [1], output: true, init: zeros}
  z: {dtype: int32, shape: [1], output: true, init: zeros}
---
test:
  name: without the fence the last block races
  status: failed
  diagnostics:
    - {code: thread-race, at: [leave, gather_parts]}
kernel: pure.cpp
entry: last_block
chip: 950PR_9589
block_dim: 4
threads: 32
args: {fault: 1}
tensors:
  x: {dtype: int32, shape: [128], init: arange}
  parts: {dtype: int32, shape: [4], output: true}
  count: {dtype: uint32, shape: [1], output: true, init: zeros}
  z: {dtype: int32, shape: [1], output: true, init: zeros}
---
test:
  name: a block waits for another and drops its stale line
kernel: pure.cpp
entry: hand_over
chip: 950PR_9589
block_dim: 2
threads: 1
args: {fault: 0}
tensors:
  words: {dtype: int32, shape: [2], output: true, init: zeros}
  flags: {dtype: int32, shape: [1], output: true, init: zeros}
  z: {dtype: int32, shape: [1], formula: 7}
---
test:
  name: a line that another core has changed is stale
  status: failed
  diagnostics:
    - {code: stale-cache, at: [stale]}
kernel: pure.cpp
entry: hand_over
chip: 950PR_9589
block_dim: 2
threads: 1
args: {fault: 1}
tensors:
  words: {dtype: int32, shape: [2], output: true, init: zeros}
  flags: {dtype: int32, shape: [1], output: true, init: zeros}
  z: {dtype: int32, shape: [1], output: true}
---
test:
  name: warp calls and groups give the documented lanes
kernel: pure.cpp
entry: warp_calls
chip: 950PR_9589
threads: 64
reference: expected.py
params: {of: warp_calls}
tensors:
  z: {dtype: int32, shape: [64, 12], output: true}
---
test:
  name: a shuffle from an inactive lane is undefined
  status: failed
  diagnostics:
    - {code: undefined-result, at: [idle_lane]}
kernel: pure.cpp
entry: idle_lane
chip: 950PR_9589
threads: 32
args: {lanes: 16}
tensors:
  z: {dtype: int32, shape: [16], output: true}
---
test:
  name: a shuffle from an active lane is defined
kernel: pure.cpp
entry: idle_lane
chip: 950PR_9589
threads: 32
args: {lanes: 32}
tensors:
  z: {dtype: int32, shape: [16], formula: 7}
---
test:
  name: lanes are in step at volatile accesses to UB
kernel: pure.cpp
entry: in_step
chip: 950PR_9589
threads: 32
tensors:
  x: {dtype: int32, shape: [32], init: arange}
  z: {dtype: int32, shape: [1], formula: 496}
---
test:
  name: each atomic gives its result
kernel: pure.cpp
entry: atomics
chip: 950PR_9589
threads: 64
reference: expected.py
params: {of: atomics}
tensors:
  z: {dtype: int32, shape: [12], output: true, init: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 15]}
  real: {dtype: float, shape: [1], output: true, init: zeros}
---
test:
  name: the math library agrees with Python
kernel: pure.cpp
entry: library
chip: 950PR_9589
threads: 32
reference: expected.py
params: {of: library}
tensors:
  x: {dtype: float, shape: [32], init: random, range: [0.1, 0.9]}
  z: {dtype: float, shape: [32, 24], output: true, rtol: 1e-6, atol: 0}
---
test:
  name: a thread prints
  prints: [thread 35 of 64]
kernel: pure.cpp
entry: wild
chip: 950PR_9589
threads: 64
args: {fault: 0}
tensors:
  z: {dtype: int32, shape: [64], formula: 7}
---
test:
  name: a null pointer in a thread is a crash at its line
  status: failed
  diagnostics:
    - {code: kernel-crash, at: [no_pointer], says: thread 0 of block 0}
kernel: pure.cpp
entry: wild
chip: 950PR_9589
threads: 64
args: {fault: 1}
tensors:
  z: {dtype: int32, shape: [64], output: true}
---
test:
  name: an assertion names its thread
  status: failed
  diagnostics:
    - {code: kernel-assert, at: [assertion], says: thread 33}
kernel: pure.cpp
entry: wild
chip: 950PR_9589
threads: 64
args: {fault: 2}
tensors:
  z: {dtype: int32, shape: [64], output: true}
---
test:
  name: threads with runs of their own get advice to coalesce
  summary: {/launches/0/advice/0/rule: coalesce}
kernel: pure.cpp
entry: doubled
# With one vector core, more-cores does not apply.
chip: {extends: 950PR_9589, cores: {vector: {count: 1}, cube: {count: 1}}}
threads: 2048
args: {each: 32, in_runs: 1}
tensors:
  x: {dtype: float, shape: [65536], init: random}
  z: {dtype: float, shape: [65536], formula: 2 * x}
---
test:
  name: a few threads with long loops get advice to start more
  summary: {/launches/0/advice/0/rule: more-threads}
kernel: pure.cpp
entry: doubled
# With one vector core, more-cores does not apply.
chip: {extends: 950PR_9589, cores: {vector: {count: 1}, cube: {count: 1}}}
threads: 64
args: {each: 256, in_runs: 0}
tensors:
  x: {dtype: float, shape: [16384], init: random}
  z: {dtype: float, shape: [16384], formula: 2 * x}
---
test:
  name: many threads that coalesce get no advice
  summary: {/launches/0/advice: "[]"}
kernel: pure.cpp
entry: doubled
# With one vector core, more-cores does not apply.
chip: {extends: 950PR_9589, cores: {vector: {count: 1}, cube: {count: 1}}}
threads: 2048
args: {each: 32, in_runs: 0}
tensors:
  x: {dtype: float, shape: [65536], init: random}
  z: {dtype: float, shape: [65536], formula: 2 * x}
---
test:
  name: the rest of the library agrees with Python
kernel: pure.cpp
entry: older_library
chip: 950PR_9589
threads: 32
reference: expected.py
params: {of: older_library}
tensors:
  x: {dtype: float, shape: [32], init: random, range: [0.1, 0.9]}
  z: {dtype: float, shape: [32, 47], output: true, rtol: 1e-6, atol: 0}
