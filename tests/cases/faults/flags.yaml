test:
  name: a ping-pong loop primes one flag of two
  status: failed
  diagnostics:
    - {code: deadlock, at: [unprimed, starved], says: MTE2 waits for MTE3_MTE2 id 1}
kernel: pipes.cpp
entry: ping_pong
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [32], init: random}
  z: {dtype: float, shape: [32], output: true}
---
test:
  name: a ping-pong loop primes one flag of two, fixed
kernel: pipes.cpp
entry: ping_pong
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [32], init: random}
  z: {dtype: float, shape: [32], output: true, formula: x}
---
test:
  name: a flag is set twice before a wait
  status: failed
  diagnostics:
    - {code: flag-set-twice, at: [set2, set1], says: MTE2_V id 0}
kernel: pipes.cpp
entry: set_twice
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a flag is set twice before a wait, fixed
kernel: pipes.cpp
entry: set_twice
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: an id that a queue holds is a warning
  diagnostics:
    - {code: flag-set-twice, severity: warning, at: [borrowed, holds_id], hint: FetchEventID}
kernel: pipes.cpp
entry: id_of_a_queue
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: an id that a queue holds is a warning, fixed
kernel: pipes.cpp
entry: id_of_a_queue
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a flag is left set
  diagnostics:
    - {code: flag-left-set, severity: warning, at: left, says: V_MTE2 id 3}
kernel: pipes.cpp
entry: left_set
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a flag is left set, fixed
kernel: pipes.cpp
entry: left_set
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a FreeTensor is missing
  status: failed
  diagnostics:
    - {code: queue-exhausted, at: take}
kernel: pipes.cpp
entry: never_freed
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [32], init: random}
  z: {dtype: float, shape: [32], output: true}
---
test:
  name: a FreeTensor is missing, fixed
kernel: pipes.cpp
entry: never_freed
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [32], init: random}
  z: {dtype: float, shape: [32], output: true, formula: x}
---
test:
  name: five double-buffered queues are in use
  status: failed
  diagnostics:
    - {code: event-ids-exhausted, at: free, says: V_MTE2}
kernel: pipes.cpp
entry: five_queues
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: five double-buffered queues are in use, fixed
kernel: pipes.cpp
entry: five_queues
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: DeQue finds its queue empty
  status: failed
  diagnostics:
    - {code: queue-empty, at: empty}
kernel: pipes.cpp
entry: empty_queue
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: DeQue finds its queue empty, fixed
kernel: pipes.cpp
entry: empty_queue
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: EnQue goes beyond the depth
  status: failed
  diagnostics:
    - {code: queue-overflow, at: deep}
kernel: pipes.cpp
entry: shallow_queue
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: EnQue goes beyond the depth, fixed
kernel: pipes.cpp
entry: shallow_queue
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a tensor is freed twice
  status: failed
  diagnostics:
    - {code: bad-free, at: again}
kernel: pipes.cpp
entry: freed_twice
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a tensor is freed twice, fixed
kernel: pipes.cpp
entry: freed_twice
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: --no-checks leaves out races
  options: [--no-checks]
kernel: pipes.cpp
entry: vector_barrier
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: suppress hides a code in a file
kernel: pipes.cpp
entry: vector_barrier
block_dim: 1
suppress: [{code: race, at: pipes.cpp}]
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: suppress leaves other lines alone
  status: failed
  diagnostics:
    - {code: race, at: after_barrier}
kernel: pipes.cpp
entry: vector_barrier
block_dim: 1
suppress: [{code: race, at: "pipes.cpp:1"}]
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: suppress leaves other codes alone
  status: failed
  diagnostics:
    - {code: race, at: after_barrier}
kernel: pipes.cpp
entry: vector_barrier
block_dim: 1
suppress: [{code: gm-race}]
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: suppress does not hide what ended the run
  status: failed
  diagnostics:
    - {code: queue-exhausted}
kernel: pipes.cpp
entry: never_freed
block_dim: 1
suppress: [{code: queue-exhausted}]
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: two sets with work between them are taken in turn
  diagnostics:
    - {code: flag-set-twice, severity: warning, at: [turn2, turn1]}
kernel: pipes.cpp
entry: sets_in_turn
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: abs(x)}
---
test:
  name: a wait that takes the earlier of two sets passes too early
  status: failed
  diagnostics:
    - {code: flag-set-twice, severity: warning, at: [turn2, turn1]}
    - {code: race, severity: error, at: [first_turn, second_half]}
kernel: pipes.cpp
entry: sets_in_turn
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a barrier between two sets and their waits hangs
  status: failed
  diagnostics:
    - {code: flag-set-twice, severity: warning, at: [turn2, turn1]}
    - {code: deadlock}
kernel: pipes.cpp
entry: sets_in_turn
block_dim: 1
args: {fixed: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
