test:
  name: Duplicate and a copy out have nothing between them
  status: failed
  diagnostics:
    - {code: race, at: [store, fill], says: [MTE3, VECTOR, "'ones'", V_MTE3 is missing]}
kernel: pipes.cpp
entry: fill_and_store
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: Duplicate and a copy out have nothing between them, fixed
kernel: pipes.cpp
entry: fill_and_store
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true, formula: 1}
---
test:
  name: a flag is set before the last use of a second view
  status: failed
  diagnostics:
    - {code: race, at: [refill, second_view, early_wait], says: [(iteration 2), (iteration 1), V_MTE2], hint: move the SetFlag}
kernel: pipes.cpp
entry: two_views
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [384], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a flag is set before the last use of a second view, fixed
kernel: pipes.cpp
entry: two_views
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [384], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a vector barrier stands where V must precede MTE3
  status: failed
  diagnostics:
    - {code: race, at: [after_barrier, abs, barrier], says: orders V alone}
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
  name: a vector barrier stands where V must precede MTE3, fixed
kernel: pipes.cpp
entry: vector_barrier
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: abs(x)}
---
test:
  name: GetValue follows DeQue without auto-sync
  status: failed
  diagnostics:
    - {code: race, at: [get, load], says: MTE2_S is missing}
kernel: pipes.cpp
entry: value_after_deque
block_dim: 1
auto_sync: false
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [1], output: true}
---
test:
  name: GetValue follows DeQue without auto-sync, fixed
kernel: pipes.cpp
entry: value_after_deque
block_dim: 1
auto_sync: false
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [1], output: true}
---
test:
  name: a vector call that overwrites what the last one reads is only suspect
  diagnostics:
    - {code: race, severity: warning, at: [reuse, last_read]}
kernel: pipes.cpp
entry: vector_reuse
block_dim: 1
auto_sync: false
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: abs(x)}
---
test:
  name: vector calls follow one another without auto-sync
  status: failed
  diagnostics:
    - {code: race, at: [link2, link1], says: PipeBarrier<PIPE_V> is missing}
kernel: pipes.cpp
entry: vector_chain
block_dim: 1
auto_sync: false
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: 2 * abs(x)}
---
test:
  name: vector calls follow one another without auto-sync, fixed
kernel: pipes.cpp
entry: vector_chain
block_dim: 1
auto_sync: false
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: 2 * abs(x)}
---
test:
  name: auto-sync does not see a raw pointer
  status: failed
  diagnostics:
    - {code: race, at: [after_raw, raw], says: S_MTE3 is missing, hint: raw pointers}
kernel: pipes.cpp
entry: raw_pointer
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: auto-sync does not see a raw pointer, fixed
kernel: pipes.cpp
entry: raw_pointer
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: two loads overlap in UB
  status: failed
  diagnostics:
    - {code: race, at: [load2, load1], says: PipeBarrier<PIPE_MTE2>}
kernel: pipes.cpp
entry: overlapping_loads
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [24], output: true}
---
test:
  name: two loads overlap in UB, fixed
kernel: pipes.cpp
entry: overlapping_loads
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [24], output: true}
---
test:
  name: two stores overlap in GM
  status: failed
  diagnostics:
    - {code: race, at: [store2, store1], says: [bytes 48 to 63, PipeBarrier<PIPE_MTE3>]}
kernel: pipes.cpp
entry: overlapping_stores
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [32], init: random}
  z: {dtype: float, shape: [28], output: true}
---
test:
  name: two stores overlap in GM, fixed
kernel: pipes.cpp
entry: overlapping_stores
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [32], init: random}
  z: {dtype: float, shape: [28], output: true}
---
test:
  name: a core loads what it has just stored
  status: failed
  diagnostics:
    - {code: race, at: [reload, spill], says: MTE3_MTE2 is missing}
kernel: pipes.cpp
entry: store_then_load
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a core loads what it has just stored, fixed
kernel: pipes.cpp
entry: store_then_load
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: x}
---
test:
  name: strided operands meet in one block
  status: failed
  diagnostics:
    - {code: race, at: [odd_blocks, even_blocks], says: bytes 128 to 159}
kernel: pipes.cpp
entry: columns
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: strided operands meet in one block, fixed
kernel: pipes.cpp
entry: columns
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a race between two pipes does not switch auto-sync off for the first
  status: failed
  diagnostics:
    - {code: race, at: [over_zeros, zeroed], says: V_MTE2}
kernel: pipes.cpp
entry: copy_over_fill
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a wait for a later load in place of a vector barrier is a warning
  diagnostics:
    - {code: race, severity: warning, at: [doubled, twos]}
kernel: pipes.cpp
entry: fill_before_load
auto_sync: false
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: 2 * x}
---
test:
  name: a wait for an earlier load does not replace a vector barrier
  status: failed
  diagnostics:
    - {code: race, severity: error, at: [doubled, twos]}
kernel: pipes.cpp
entry: fill_before_load
auto_sync: false
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, formula: 2 * x}
---
test:
  name: a missing vector barrier is a warning after a set, or beside a transposition
  diagnostics:
    - {code: race, severity: warning, at: [raised, filled]}
    - {code: race, severity: warning, at: [turned, refilled]}
kernel: pipes.cpp
entry: shipped_shortcuts
auto_sync: false
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [64], output: true, formula: 3}
---
test:
  name: without the set, the first missing barrier is an error
  status: failed
  diagnostics:
    - {code: race, severity: error, at: [raised, filled]}
    - {code: race, severity: warning, at: [turned, refilled]}
kernel: pipes.cpp
entry: shipped_shortcuts
auto_sync: false
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [64], output: true, formula: 3}
