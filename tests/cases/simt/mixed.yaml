test:
  name: threads of three cores gather 1000 elements
kernel: mixed.cpp
entry: gather
chip: 950PR_9589
block_dim: 3
args: {count: 1000, threads: 128}
reference: expected.py
params: {of: gather}
tensors:
  table: {dtype: float, shape: [700], init: random}
  places: {dtype: uint32, shape: [1000], init: random, range: [0, 699]}
  picked: {dtype: float, shape: [1000], output: true, rtol: 0, atol: 0}
---
test:
  name: an index past the table is an overrun
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, at: [pick], says: a result depends on}
kernel: mixed.cpp
entry: gather
chip: 950PR_9589
block_dim: 3
args: {count: 1000, threads: 128}
tensors:
  table: {dtype: float, shape: [700], init: random}
  places: {dtype: uint32, shape: [1000], init: random, range: [0, 899]}
  picked: {dtype: float, shape: [1000], output: true}
---
test:
  name: an index far past the table ends the launch
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, at: [pick], says: "of 'table', which has 2800"}
kernel: mixed.cpp
entry: gather
chip: 950PR_9589
args: {count: 1000, threads: 128}
tensors:
  table: {dtype: float, shape: [700], init: random}
  places: {dtype: uint32, shape: [1000], init: random, range: [0, 90000000]}
  picked: {dtype: float, shape: [1000], output: true}
---
test:
  name: a thread that stores past its output is an overrun
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, at: [pick], says: writes}
kernel: mixed.cpp
entry: gather
chip: 950PR_9589
args: {count: 1000, threads: 128}
tensors:
  table: {dtype: float, shape: [700], init: random}
  places: {dtype: uint32, shape: [1000], init: random, range: [0, 699]}
  picked: {dtype: float, shape: [900], output: true}
---
test:
  name: more threads than the launch bound do not start
  status: failed
  diagnostics:
    - {code: too-many-threads, at: [start], says: bound is 128}
kernel: mixed.cpp
entry: gather
chip: 950PR_9589
args: {count: 1000, threads: 160}
tensors:
  table: {dtype: float, shape: [700], init: random}
  places: {dtype: uint32, shape: [1000], init: random, range: [0, 699]}
  picked: {dtype: float, shape: [1000], output: true}
---
test:
  name: more than 2048 threads do not start
  status: failed
  diagnostics:
    - {code: too-many-threads, at: [start], says: at most 2048}
kernel: mixed.cpp
entry: gather
chip: 950PR_9589
args: {count: 1000, threads: 4096}
tensors:
  table: {dtype: float, shape: [700], init: random}
  places: {dtype: uint32, shape: [1000], init: random, range: [0, 699]}
  picked: {dtype: float, shape: [1000], output: true}
---
test:
  name: the older spelling works between two copies
kernel: mixed.cpp
entry: through_ub
chip: 950PR_9589
args: {fault: 0}
reference: expected.py
params: {of: through_ub}
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true}
---
test:
  name: threads race with the copy that loads their data
  status: failed
  diagnostics:
    - {code: race, at: [reverse, load]}
kernel: mixed.cpp
entry: through_ub
chip: 950PR_9589
args: {fault: 1}
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true}
---
test:
  name: threads race with the copy that stores their results
  status: failed
  diagnostics:
    - {code: race, at: [reverse, store]}
kernel: mixed.cpp
entry: through_ub
chip: 950PR_9589
args: {fault: 2}
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true}
---
test:
  name: uninitialised data is followed through threads
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: [reverse]}
kernel: mixed.cpp
entry: through_ub
chip: 950PR_9589
args: {fault: 3}
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true}
---
test:
  name: SyncAll orders the threads of two cores
kernel: mixed.cpp
entry: swap_blocks
chip: 950PR_9589
block_dim: 2
args: {synchronise: 1}
reference: expected.py
params: {of: swap_blocks}
tensors:
  slots: {dtype: int32, shape: [64], output: true}
  z: {dtype: int32, shape: [64], output: true}
---
test:
  name: without SyncAll the threads of two cores race
  status: failed
  diagnostics:
    - {code: thread-race, at: [publish, collect]}
kernel: mixed.cpp
entry: swap_blocks
chip: 950PR_9589
block_dim: 2
args: {synchronise: 0}
tensors:
  slots: {dtype: int32, shape: [64], output: true, init: zeros}
  z: {dtype: int32, shape: [64], output: true}
---
test:
  name: a line from an earlier function may be stale
  diagnostics:
    - {code: stale-cache, severity: warning, at: [copy_words]}
kernel: mixed.cpp
entry: reread
chip: 950PR_9589
args: {fresh: 0}
tensors:
  words: {dtype: int32, shape: [32], output: true, init: zeros}
  z: {dtype: int32, shape: [32], formula: 7}
---
test:
  name: asc_ldcg reads past the cache
kernel: mixed.cpp
entry: reread
chip: 950PR_9589
args: {fresh: 1}
tensors:
  words: {dtype: int32, shape: [32], output: true, init: zeros}
  z: {dtype: int32, shape: [32], formula: 7}
---
test:
  name: the scalar unit runs beside threads that wait for it
kernel: mixed.cpp
entry: converse
chip: 950PR_9589
tensors:
  z: {dtype: int32, shape: [64], formula: 7}
