test:
  name: buffers grow past UB
  status: failed
  diagnostics:
    - {code: buffer-overflow, at: [too_large, beyond], says: ["196608", "65536", does not fit, Duplicate writes]}
kernel: memory.cpp
entry: too_large
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: buffers grow past UB, fixed
kernel: memory.cpp
entry: too_large
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: InitBuffer is given elements
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: [spills, short_buffer, next_buffer], says: ["'first'", "'second'"], hint: sizeof(float)}
kernel: memory.cpp
entry: elements_for_bytes
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: InitBuffer is given elements, fixed
kernel: memory.cpp
entry: elements_for_bytes
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: what is read past a buffer is stored
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: overread, says: 96 bytes past the end}
kernel: memory.cpp
entry: overread
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: what is read past a buffer is discarded
  diagnostics:
    - {code: local-out-of-bounds, severity: warning, at: overread}
kernel: memory.cpp
entry: overread
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [40], output: true}
---
test:
  name: a write past the last buffer is a warning
  diagnostics:
    - {code: local-out-of-bounds, severity: warning, at: nobody, says: no other buffer}
kernel: memory.cpp
entry: past_the_last_buffer
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true, formula: 1}
---
test:
  name: a write past the last buffer is a warning, fixed
kernel: memory.cpp
entry: past_the_last_buffer
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true, formula: 1}
---
test:
  name: uninitialised data is followed through GetValue and SetValue
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: [moved, short_fill], says: elements 6 to 7}
kernel: memory.cpp
entry: uninit_through_scalars
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: uninitialised data is followed through GetValue and SetValue, fixed
kernel: memory.cpp
entry: uninit_through_scalars
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true, formula: 1}
---
test:
  name: a static tensor that is declared too short is a warning
  diagnostics:
    - {code: local-out-of-bounds, severity: warning, at: loose}
kernel: memory.cpp
entry: loose_static_tensor
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: a static tensor that is declared too short is a warning, fixed
kernel: memory.cpp
entry: loose_static_tensor
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], output: true, init: zeros}
---
test:
  name: bfloat16 is widened in place
  status: failed
  diagnostics:
    - {code: operand-overlap, at: widen, says: [repeat 1 of Cast, repeat 0]}
kernel: memory.cpp
entry: widen_in_place
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1024], init: random}
  z: {dtype: float, shape: [1024], output: true}
---
test:
  name: bfloat16 is widened in place, fixed
kernel: memory.cpp
entry: widen_in_place
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1024], init: random}
  z: {dtype: float, shape: [1024], output: true, formula: 1}
---
test:
  name: operands overlap in part within a repeat
  status: failed
  diagnostics:
    - {code: operand-overlap, at: shift, says: 32 bytes apart}
kernel: memory.cpp
entry: shift_by_a_block
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [128], init: random}
  z: {dtype: float, shape: [128], output: true, init: zeros}
---
test:
  name: operands overlap in part within a repeat, fixed
kernel: memory.cpp
entry: shift_by_a_block
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [128], init: random}
  z: {dtype: float, shape: [128], output: true, init: zeros}
---
test:
  name: GetSize of a tensor that was bound without a length
  status: failed
  diagnostics:
    - {code: size-unset, at: [size, bound]}
kernel: memory.cpp
entry: size_without_length
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1], init: random}
  z: {dtype: float, shape: [1], output: true}
---
test:
  name: GetSize of a tensor that was bound without a length, fixed
kernel: memory.cpp
entry: size_without_length
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1], init: random}
  z: {dtype: float, shape: [1], output: true}
---
test:
  name: --no-checks keeps the bounds
  options: [--no-checks]
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, at: last_tile}
kernel: memory.cpp
entry: last_tile
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [800], init: random}
  z: {dtype: float, shape: [800], output: true}
---
test:
  name: --no-checks leaves out uninitialised data
  options: [--no-checks]
kernel: memory.cpp
entry: six_of_eight
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: --timing-only leaves out the bounds
  options: [--timing-only]
kernel: memory.cpp
entry: last_tile
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [800], init: random}
  z: {dtype: float, shape: [800], output: true}
