test:
  name: rows of 12 floats lose their tails
  status: failed
  diagnostics:
    - {code: copy-truncated, severity: warning, at: twelve, says: [48 bytes, only 32], hint: DataCopyPad}
    - {code: output-not-written, says: [16 of the 48 elements, elements 8 to 11, every 12 elements]}
kernel: memory.cpp
entry: rows_of_twelve
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [48], init: random}
  z: {dtype: float, shape: [48], output: true}
---
test:
  name: rows of 12 floats lose their tails, fixed
kernel: memory.cpp
entry: rows_of_twelve
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [48], init: random}
  z: {dtype: float, shape: [48], output: true, formula: 1}
---
test:
  name: a last tile is stored at full size
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, at: last_tile, says: ["'z'", 3072 to 4095, core0.veccore0, 896 bytes past the end]}
kernel: memory.cpp
entry: last_tile
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [800], init: random}
  z: {dtype: float, shape: [800], output: true, formula: 1}
---
test:
  name: a last tile is stored at full size, fixed
kernel: memory.cpp
entry: last_tile
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [800], init: random}
  z: {dtype: float, shape: [800], output: true, formula: 1}
---
test:
  name: a read inside the padding of an allocation is a warning
  diagnostics:
    - {code: gm-out-of-bounds, severity: warning, at: padding, says: 16 bytes past the end}
kernel: memory.cpp
entry: into_padding
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [12], init: random}
  z: {dtype: float, shape: [12], output: true, formula: x}
---
test:
  name: a read inside the padding of an allocation is a warning, fixed
kernel: memory.cpp
entry: into_padding
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [12], init: random}
  z: {dtype: float, shape: [12], output: true, formula: x}
---
test:
  name: GetValue and SetValue run past the end
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: element, says: GetValue reads 4 bytes past}
    - {code: gm-out-of-bounds, at: global_element, says: SetValue}
kernel: memory.cpp
entry: scalar_past_the_end
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true, init: zeros}
---
test:
  name: GetValue and SetValue run past the end, fixed
kernel: memory.cpp
entry: scalar_past_the_end
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true, init: zeros}
---
test:
  name: bursts of 4 bytes are taken for packed
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: bursts, says: 32 bytes apart, hint: 32-byte boundary}
kernel: memory.cpp
entry: packed_bursts
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [16], init: random}
  z: {dtype: float, shape: [16], output: true}
---
test:
  name: bursts of 4 bytes are taken for packed, fixed
kernel: memory.cpp
entry: packed_bursts
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [16], init: random}
  z: {dtype: float, shape: [16], output: true, formula: x}
---
test:
  name: an operand starts 4 bytes into a buffer
  status: failed
  diagnostics:
    - {code: misaligned, at: four_bytes, says: [a source of Abs, address 4]}
kernel: memory.cpp
entry: four_bytes_in
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [72], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: an operand starts 4 bytes into a buffer, fixed
kernel: memory.cpp
entry: four_bytes_in
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [72], init: random}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: six counters are cleared and eight added
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: [eight, six], says: [elements 6 to 7, Duplicate, wrote 24 bytes]}
kernel: memory.cpp
entry: six_of_eight
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true, init: zeros}
---
test:
  name: six counters are cleared and eight added, fixed
kernel: memory.cpp
entry: six_of_eight
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true, init: zeros}
---
test:
  name: an atomic add goes to an output that nobody cleared
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: uncleared, says: atomic write, hint: "init: zeros"}
kernel: memory.cpp
entry: atomic_on_nothing
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: an atomic add goes to an output that nobody cleared, fixed
kernel: memory.cpp
entry: atomic_on_nothing
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [8], init: random}
  z: {dtype: float, shape: [8], output: true, formula: 2 * x}
---
test:
  name: 300 repeats are kept in 8 bits
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: [all_repeats, doubled, repeats], says: [2816 to 19199, in 44 repeats], hint: 8 bits}
kernel: memory.cpp
entry: three_hundred_repeats
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [19200], init: random}
  z: {dtype: float, shape: [19200], output: true}
---
test:
  name: 300 repeats are kept in 8 bits, fixed
kernel: memory.cpp
entry: three_hundred_repeats
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [19200], init: random}
  z: {dtype: float, shape: [19200], output: true, formula: 2}
---
test:
  name: a repeat stride of 256 is kept in 8 bits
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: [strided_out, stride], says: [elements 64 to 255, 256 bytes in 4 repeats, the same address]}
    - {code: value-narrowed, at: [stride], says: "256 becomes 0 when it is stored in dstRepStride"}
kernel: memory.cpp
entry: stride_of_256
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true}
---
test:
  name: a repeat stride of 256 is kept in 8 bits, fixed
kernel: memory.cpp
entry: stride_of_256
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [256], init: random}
  z: {dtype: float, shape: [256], output: true, formula: abs(x)}
---
test:
  name: uninitialised data is followed through the workspace
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: ten, says: elements 10 to 15}
kernel: memory.cpp
entry: uninit_through_workspace
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [16], init: random}
  z: {dtype: float, shape: [16], output: true}
---
test:
  name: uninitialised data is followed through the workspace, fixed
kernel: memory.cpp
entry: uninit_through_workspace
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [16], init: random}
  z: {dtype: float, shape: [16], output: true, formula: 1}
---
test:
  name: a load that ends past its tensor is a warning if only the part inside is used
  diagnostics:
    - {code: gm-out-of-bounds, severity: warning, at: wide, says: 4 bytes past the end}
kernel: memory.cpp
entry: wide_load
block_dim: 1
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1], init: 3}
  z: {dtype: float, shape: [1], output: true, formula: x}
---
test:
  name: a load that ends past its tensor is an error if the part outside is used
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, severity: error, at: wide, says: a result depends on what it reads there}
kernel: memory.cpp
entry: wide_load
block_dim: 1
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [1], init: 3}
  z: {dtype: float, shape: [1], output: true}
