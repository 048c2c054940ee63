test:
  name: a sum takes in the padding of an allocation
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, severity: error, at: rounded, says: a result depends}
kernel: kernels.cpp
entry: sum_over_the_padding
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a sum takes in the padding of an allocation, corrected
  diagnostics:
    - {code: gm-out-of-bounds, severity: warning, at: rounded}
kernel: kernels.cpp
entry: sum_over_the_padding
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a tile is read past the end of its tensor
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, severity: error, at: whole_tile}
kernel: kernels.cpp
entry: tile_past_the_end
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a tile is read past the end of its tensor, corrected
  diagnostics:
    - {code: gm-out-of-bounds, severity: warning, at: whole_tile, says: no output depends}
kernel: kernels.cpp
entry: tile_past_the_end
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x"}
---
test:
  name: a loop loads one element ahead, from the next buffer
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: ahead}
kernel: kernels.cpp
entry: one_element_ahead
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i == 0 ? 8 : 0"}
---
test:
  name: a loop loads one element ahead, from the next buffer, corrected
  diagnostics:
    - {code: local-out-of-bounds, severity: warning, at: ahead}
kernel: kernels.cpp
entry: one_element_ahead
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i == 0 ? 8 : 0"}
---
test:
  name: an operand runs into the other operand
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: neighbour}
kernel: kernels.cpp
entry: into_the_other_operand
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: an operand runs into the other operand, corrected
  diagnostics:
    - {code: local-out-of-bounds, severity: warning, at: neighbour}
kernel: kernels.cpp
entry: into_the_other_operand
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a kernel's own bytes in free UB are only a warning
  diagnostics:
    - {code: local-out-of-bounds, severity: warning, at: free_space, says: no other buffer is at}
kernel: kernels.cpp
entry: free_space
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i < 64 ? 5 : 0"}
---
test:
  name: an overrun changes no value that a Gather reads
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: [spill, spill_back]}
kernel: kernels.cpp
entry: spill_feeds_a_gather
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i < 64 ? x : 0"}
---
test:
  name: a Gather reads far into a tensor that a copy is filling
  status: failed
  diagnostics:
    - {code: race, at: [gathered, late_half], says: bytes 400 to 403}
kernel: kernels.cpp
entry: gather_from_the_late_half
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a Gather reads far into a tensor that a copy is filling, corrected
kernel: kernels.cpp
entry: gather_from_the_late_half
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: two buffers are set up on one line
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: left, says: ["end of the UB buffer of 'left'", "into the UB buffer of 'right'"], hint: check the offset}
kernel: kernels.cpp
entry: two_on_one_line
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: two buffers are set up on one line, corrected
kernel: kernels.cpp
entry: two_on_one_line
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
