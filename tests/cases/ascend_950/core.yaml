test: {name: mutexes order three pipes}
chip: 950PR_9589
kernel: core.cpp
entry: locked
auto_sync: false
args: {fault: 0}
tensors:
  x: {dtype: float, shape: [256], init: arange}
  z: {dtype: float, shape: [256], formula: 2 * x}
---
test:
  name: the wrong mutex leaves a race
  status: failed
  diagnostics:
    - {code: race, at: [store], says: MTE2_MTE3}
    - {code: race, at: [store, scale]}
chip: 950PR_9589
kernel: core.cpp
entry: locked
args: {fault: 1}
tensors:
  x: {dtype: float, shape: [256], init: arange}
  z: {dtype: float, shape: [256], init: zeros, output: true}
---
test:
  name: a mutex does not order two sections of one pipe
  status: failed
  diagnostics:
    - {code: race, at: [twice]}
chip: 950PR_9589
kernel: core.cpp
entry: one_pipe
tensors:
  x: {dtype: float, shape: [256], init: arange}
---
test: {name: queues take no event ids}
chip: 950PR_9589
kernel: core.cpp
entry: many_buffers
tensors:
  x: {dtype: float, shape: [96], init: arange}
  z: {dtype: float, shape: [96], formula: 2 * x}
---
test: {name: "NDDMA, compact copies and loop mode"}
chip: 950PR_9589
kernel: core.cpp
entry: copies
reference: copies.py
tensors:
  x: {dtype: float, shape: [256], init: arange}
  z: {dtype: float, shape: [9, 64], output: true, rtol: 0, atol: 0}
---
test:
  name: NDDMA would read old values from its cache
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [stale], says: NdDmaDci}
chip: 950PR_9589
kernel: core.cpp
entry: reread
block_dim: 2
args: {refreshes: false}
tensors:
  x: {dtype: float, shape: [64], init: arange, output: true}
---
test: {name: NdDmaDci empties that cache}
chip: 950PR_9589
kernel: core.cpp
entry: reread
block_dim: 2
args: {refreshes: true}
tensors:
  x: {dtype: float, shape: [64], init: arange, output: true}
---
test: {name: scalar atomics and CTRL}
chip: 950PR_9589
kernel: core.cpp
entry: scalars
block_dim: 8
reference: scalars.py
tensors:
  z: {dtype: uint32, shape: [8], init: 5, output: true}
---
test:
  name: a mutex id above 31
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "id"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 0}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a mutex on PIPE_ALL
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "PIPE_ALL"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 1}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a pipe locks a mutex twice
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "locks it again"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 2}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a pipe locks what another never unlocks
  status: failed
  diagnostics:
    - {code: deadlock, says: "no matching Unlock on MTE2"}
    - {code: bad-parameter, severity: warning, says: "MTE2 holds mutex 0"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 3}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a Lock inside another pipe's section waits for that pipe's Unlock
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [inside], says: "MTE2 holds mutex 0"}
chip: 950PR_9589
kernel: core.cpp
entry: nested
tensors:
  x: {dtype: float, shape: [256], init: arange}
  z: {dtype: float, shape: [256], formula: x}
---
test:
  name: an Unlock without a Lock
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "no pipe holds mutex 3"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 4}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a mutex that a queue uses
  diagnostics:
    - {code: bad-parameter, says: "queue"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 5}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: more than 28 mutexes
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "28"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 6}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a mutex that stays locked
  diagnostics:
    - {code: state-left-on, says: "mutex 5"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 7}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a mutex behind a flag that is never set
  status: failed
  diagnostics:
    - {code: deadlock, says: "MTE3_MTE2"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 8}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: loop mode stays on
  diagnostics:
    - {code: state-left-on, says: "loop mode"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 9}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a loop of 2^21 rounds
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "loop1Size"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 10}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a loop that steps by half a block
  status: failed
  diagnostics:
    - {code: misaligned, says: "stride in UB"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 11}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: an axis of 2^20 elements
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "loopSize"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 12}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: 64-bit padding other than zero
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "only with zeros"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 13}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: NDDMA to L1
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "must go to UB"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 14}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: bursts that go backwards
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "less than -blockLen"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 15}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a stride in UB of a block and a half
  status: failed
  diagnostics:
    - {code: misaligned, says: "stride in UB"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 16}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a bit that CTRL lacks
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "47 to 47"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 17}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a value wider than its bits
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "fit in the selected bits"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 18}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a buffer in the stack of vector functions
  diagnostics:
    - {code: local-out-of-bounds, says: "top 8 KiB"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 19}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: an odd count to interleave
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "count"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 20}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a broadcast of rank 0
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "rank"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 21}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: a broadcast from 2 to 3
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "each dimension of srcShape must be 1"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 22}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: random rows of 6
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "multiples of 4"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 23}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: groups of 8
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "groupSize"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 24}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: the register of extremes is gone
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "does not have"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 25}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test: {name: tensors of single bits are packed eight to a byte}
chip: 950PR_9589
kernel: bits.cpp
tensors:
  x: {dtype: float, shape: [64], init: random}
  mask: {dtype: uint1, shape: [64], init: random}
  z: {dtype: float, shape: [64], formula: x * mask}
  positive: {dtype: uint1, shape: [64], formula: x > 0}
---
test:
  name: a mutex id that is reserved
  diagnostics:
    - {code: bad-parameter, severity: warning, hint: "reserved"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 26}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: rows of NDDMA overlap by their padding
  diagnostics:
    - {code: bad-parameter, severity: warning, says: "must not overlap"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 27}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
---
test:
  name: the bursts of two loop iterations overlap
  diagnostics:
    - {code: bad-parameter, severity: warning, says: "must not overlap"}
chip: 950PR_9589
kernel: core.cpp
entry: broken
args: {rule: 28}
tensors:
  x: {dtype: float, shape: [256], init: arange, output: true}
