test:
  name: each core stores one word of a cache line
  status: failed
  diagnostics:
    - {code: cache-line-shared, at: word, says: [core0.veccore0, core0.veccore1, "bytes 0 to 63 of 'z'"]}
kernel: cores.cpp
entry: one_word_each
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [2], init: random}
  z: {dtype: float, shape: [2], output: true}
---
test:
  name: each core stores one word of a cache line, fixed
kernel: cores.cpp
entry: one_word_each
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [2], init: random}
  z: {dtype: float, shape: [2], output: true, formula: 1}
---
test:
  name: idle cores return before SyncAll
  status: failed
  diagnostics:
    - {code: deadlock, at: sync, says: [core0.veccore0, core1.veccore1 have left]}
kernel: cores.cpp
entry: idle_cores_leave
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: idle cores return before SyncAll, fixed
kernel: cores.cpp
entry: idle_cores_leave
block_dim: 4
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a cross-core flag is set 32 times
  status: failed
  diagnostics:
    - {code: flag-counter-overflow, at: [flood, drain]}
kernel: cores.cpp
entry: no_back_pressure
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a cross-core flag is set 32 times, fixed
kernel: cores.cpp
entry: no_back_pressure
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a counter that only timing keeps from overflowing is a warning
  diagnostics:
    - {code: flag-counter-overflow, severity: warning, at: flood}
kernel: cores.cpp
entry: no_back_pressure
block_dim: 2
args: {fixed: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: each core owns 100 halves and stores 112
  status: failed
  diagnostics:
    - {code: gm-race, severity: error, at: hundred, says: [core0.veccore0, core0.veccore1, bytes 200 to 223]}
kernel: cores.cpp
entry: hundred_halves
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [112], init: random}
  z: {dtype: float, shape: [112], output: true, init: zeros}
---
test:
  name: each core owns 100 halves and stores 112, fixed
kernel: cores.cpp
entry: hundred_halves
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [112], init: random}
  z: {dtype: float, shape: [112], output: true, init: zeros}
---
test:
  name: a tile is handed over without SyncAll
  status: failed
  diagnostics:
    - {code: gm-race, at: [fetch, hand], hint: SyncAll}
kernel: cores.cpp
entry: handed_over
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true}
---
test:
  name: a tile is handed over without SyncAll, fixed
kernel: cores.cpp
entry: handed_over
block_dim: 4
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true}
---
test:
  name: a cross-core flag is set on the wrong pipe
  status: failed
  diagnostics:
    - {code: gm-race, at: [after_flag, before_flag]}
kernel: cores.cpp
entry: flag_on_the_wrong_pipe
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [128], init: random}
  z: {dtype: float, shape: [128], output: true}
---
test:
  name: a cross-core flag is set on the wrong pipe, fixed
kernel: cores.cpp
entry: flag_on_the_wrong_pipe
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [128], init: random}
  z: {dtype: float, shape: [128], output: true}
---
test:
  name: partial results are read late enough, but without a barrier
  status: failed
  diagnostics:
    - {code: gm-race, at: [parts, part]}
kernel: cores.cpp
entry: partial_results
block_dim: 4
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: partial results are read late enough, but without a barrier, fixed
kernel: cores.cpp
entry: partial_results
block_dim: 4
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: one core clears what another adds to
  status: failed
  diagnostics:
    - {code: gm-race, at: [add, clear], says: atomically}
kernel: cores.cpp
entry: cleared_and_added
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: one core clears what another adds to, fixed
kernel: cores.cpp
entry: cleared_and_added
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a core overwrites an input that another has read
  status: failed
  diagnostics:
    - {code: gm-race, at: [input, in_place], says: bytes 512 to 767}
kernel: cores.cpp
entry: input_overwritten
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [264], init: random, output: true}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a core overwrites an input that another has read, fixed
kernel: cores.cpp
entry: input_overwritten
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [264], init: random, output: true}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a read that is rounded up into the next core is a warning
  diagnostics:
    - {code: gm-race, severity: warning, at: [sixteen, twelve_own]}
kernel: cores.cpp
entry: rounded_read
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a read that is rounded up into the next core is a warning, fixed
kernel: cores.cpp
entry: rounded_read
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a scalar store is not flushed before SyncAll
  status: failed
  diagnostics:
    - {code: cache-line-shared, at: [kept, missed], hint: DataCacheCleanAndInvalid}
kernel: cores.cpp
entry: never_flushed
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a scalar store is not flushed before SyncAll, fixed
kernel: cores.cpp
entry: never_flushed
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a scalar load hits a stale line
  status: failed
  diagnostics:
    - {code: cache-line-shared, at: [stale, fresh], says: fetched before}
kernel: cores.cpp
entry: stale_line
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a scalar load hits a stale line, fixed
kernel: cores.cpp
entry: stale_line
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a copy reads what is still in the cache
  status: failed
  diagnostics:
    - {code: cache-line-shared, at: [cached, copied]}
kernel: cores.cpp
entry: copy_of_a_cached_store
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random, output: true}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: a copy reads what is still in the cache, fixed
kernel: cores.cpp
entry: copy_of_a_cached_store
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random, output: true}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: a polled flag may overtake its data
  status: failed
  diagnostics:
    - {code: gm-race, at: [received, payload]}
kernel: cores.cpp
entry: flag_overtakes_data
block_dim: 2
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [512], init: random}
  z: {dtype: float, shape: [512], output: true, formula: x}
---
test:
  name: a polled flag may overtake its data, fixed
kernel: cores.cpp
entry: flag_overtakes_data
block_dim: 2
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [512], init: random}
  z: {dtype: float, shape: [512], output: true, formula: x}
