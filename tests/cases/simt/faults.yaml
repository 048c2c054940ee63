test:
  name: "atomics race with the store that clears their word"
  status: failed
  diagnostics:
    - {code: thread-race, at: [clear, count]}
kernel: faults.cpp
entry: cleared_bins
chip: ascend950
threads: 64
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: atomics race with the store that clears their word"
kernel: faults.cpp
entry: cleared_bins
chip: ascend950
threads: 64
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a thread's own atomic does not order those of others"
  status: failed
  diagnostics:
    - {code: thread-race, at: [add, total]}
kernel: faults.cpp
entry: early_total
chip: ascend950
threads: 64
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: a thread's own atomic does not order those of others"
kernel: faults.cpp
entry: early_total
chip: ascend950
threads: 64
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "data that a warp stores after a fence is no flag"
  status: failed
  diagnostics:
    - {code: thread-race, at: [fenced_store, unfenced_load]}
kernel: faults.cpp
entry: after_fence
chip: ascend950
threads: 64
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: data that a warp stores after a fence is no flag"
kernel: faults.cpp
entry: after_fence
chip: ascend950
threads: 64
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a counter hands over only the stores of those who add to it"
  status: failed
  diagnostics:
    - {code: thread-race, at: [own_word, uncounted]}
kernel: faults.cpp
entry: short_count
chip: ascend950
threads: 64
block_dim: 3
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: a counter hands over only the stores of those who add to it"
kernel: faults.cpp
entry: short_count
chip: ascend950
threads: 64
block_dim: 3
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a flag hands over only the stores of its own warp"
  status: failed
  diagnostics:
    - {code: thread-race, at: [both_warps, flagged]}
kernel: faults.cpp
entry: one_warp_flags
chip: ascend950
threads: 64
block_dim: 2
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: a flag hands over only the stores of its own warp"
kernel: faults.cpp
entry: one_warp_flags
chip: ascend950
threads: 64
block_dim: 2
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a line that was read before the count is stale in any order"
  status: failed
  diagnostics:
    - {code: stale-cache, at: [stale, part]}
kernel: faults.cpp
entry: last_block
chip: ascend950
threads: 64
block_dim: 3
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: a line that was read before the count is stale in any order"
kernel: faults.cpp
entry: last_block
chip: ascend950
threads: 64
block_dim: 3
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "lanes reach a barrier in different iterations"
  diagnostics:
    - {code: barrier-divergence, at: [every_other], says: different iteration, severity: warning}
kernel: faults.cpp
entry: skipped_barrier
chip: ascend950
threads: 64
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: lanes reach a barrier in different iterations"
kernel: faults.cpp
entry: skipped_barrier
chip: ascend950
threads: 64
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a thread stores outside its own array"
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: [own_store], says: byte 16}
kernel: faults.cpp
entry: own_array
chip: ascend950
threads: 64
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: a thread stores outside its own array"
kernel: faults.cpp
entry: own_array
chip: ascend950
threads: 64
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a thread loads outside its own array"
  diagnostics:
    - {code: local-out-of-bounds, at: [own_load], severity: warning}
kernel: faults.cpp
entry: own_array
chip: ascend950
threads: 64
args: {fixed: 2}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a float2 needs a multiple of 8 bytes"
  diagnostics:
    - {code: misaligned, at: [pair], severity: warning}
kernel: faults.cpp
entry: pairs
chip: ascend950
threads: 64
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: a float2 needs a multiple of 8 bytes"
kernel: faults.cpp
entry: pairs
chip: ascend950
threads: 64
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "the result of an atomic on half is unreliable"
  diagnostics:
    - {code: undefined-result, at: [narrow], severity: warning}
kernel: faults.cpp
entry: narrow_atomic
chip: ascend950
threads: 64
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: the result of an atomic on half is unreliable"
kernel: faults.cpp
entry: narrow_atomic
chip: ascend950
threads: 64
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a TPipe's buffer reaches into the data cache"
  status: failed
  diagnostics:
    - {code: buffer-overflow, at: [all], says: has only 221184}
kernel: faults.cpp
entry: full_ub
chip: ascend950
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: a TPipe's buffer reaches into the data cache"
kernel: faults.cpp
entry: full_ub
chip: ascend950
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a TPipe's buffer exceeds the dynamic UB"
  diagnostics:
    - {code: buffer-overflow, at: [all], says: declares only 1024, severity: warning}
kernel: faults.cpp
entry: full_ub
chip: ascend950
dynamic_ub: 1024
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "scalar atomics race with the first value of their counter"
  status: failed
  diagnostics:
    - {code: gm-race, at: [first_value, update]}
kernel: faults.cpp
entry: cleared_counter
chip: ascend950
block_dim: 3
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: scalar atomics race with the first value of their counter"
kernel: faults.cpp
entry: cleared_counter
chip: ascend950
block_dim: 3
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a scalar atomic orders nothing unless its result is used"
  status: failed
  diagnostics:
    - {code: gm-race, at: [left, taken]}
kernel: faults.cpp
entry: unused_ticket
chip: ascend950
block_dim: 3
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: a scalar atomic orders nothing unless its result is used"
kernel: faults.cpp
entry: unused_ticket
chip: ascend950
block_dim: 3
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "scalar atomics make a lock"
kernel: faults.cpp
entry: locked_add
chip: ascend950
block_dim: 3
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a plain store opens a lock of scalar atomics"
kernel: faults.cpp
entry: locked_add
chip: ascend950
block_dim: 3
args: {fixed: 2}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a load after a scalar atomic finds the old line"
  status: failed
  diagnostics:
    - {code: cache-line-shared, at: [old_value, bypass]}
kernel: faults.cpp
entry: past_the_cache
chip: ascend950
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: a load after a scalar atomic finds the old line"
kernel: faults.cpp
entry: past_the_cache
chip: ascend950
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a scalar atomic misses a store that is still in the cache"
  status: failed
  diagnostics:
    - {code: cache-line-shared, at: [cached, bypass]}
kernel: faults.cpp
entry: past_the_cache
chip: ascend950
args: {fixed: 2}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "the device rules hold for threads and at their borders"
  status: failed
  diagnostics:
    - {code: not-on-device, severity: warning, at: [recursion], says: recurse}
    - {code: not-on-device, at: [plain], says: a plain pointer}
    - {code: not-on-device, at: [host], says: on_host}
    - {code: not-on-device, at: [index], says: scalar unit cannot use threadIdx}
    - {code: not-on-device, at: [direct], says: cannot be called directly}
kernel: faults.cpp
entry: refused
chip: ascend950
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "a loop that waits needs a load past the cache"
  diagnostics:
    - {code: stale-cache, at: [poll], severity: warning}
kernel: faults.cpp
entry: plain_poll
chip: ascend950
threads: 1
block_dim: 2
args: {fixed: 0}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: "corrected: a loop that waits needs a load past the cache"
kernel: faults.cpp
entry: plain_poll
chip: ascend950
threads: 1
block_dim: 2
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
---
test:
  name: a volatile store opens a lock that an atomic has taken
kernel: faults.cpp
entry: volatile_unlock
chip: ascend950
threads: 1
block_dim: 3
args: {fixed: 1}
tensors:
  words: {dtype: int32, shape: [128], init: zeros, output: true}
  z: {dtype: float, shape: [128], init: zeros, output: true}
