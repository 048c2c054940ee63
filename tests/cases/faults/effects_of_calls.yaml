test:
  name: And of bytes counts 16-bit elements
  diagnostics:
    - {code: bad-parameter, severity: warning, at: and, says: 128 covers 256 bytes}
kernel: effects.cpp
entry: logic_on_other_types
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: Or of floats counts 16-bit elements
  diagnostics:
    - {code: bad-parameter, severity: warning, at: or}
kernel: effects.cpp
entry: logic_on_other_types
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: a prepared instruction reports its fault each time
  diagnostics:
    - {code: bad-parameter, severity: warning, at: not}
  summary: {/diagnostics/0/count: 2}
kernel: effects.cpp
entry: logic_on_other_types
block_dim: 1
args: {which: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: Transpose takes any 16-bit type
  diagnostics:
    - {code: bad-parameter, severity: warning, at: bfloats}
kernel: effects.cpp
entry: transposed_bfloats
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [128], init: arange}
  z: {dtype: float, shape: [128], formula: "x"}
---
test:
  name: calls that can change nothing
  diagnostics:
    - {code: bad-parameter, severity: warning, at: unset}
    - {code: bad-parameter, severity: warning, at: unbound}
    - {code: bad-parameter, severity: warning, at: shift}
    - {code: bad-parameter, severity: warning, at: cast}
    - {code: bad-parameter, severity: warning, at: in_place}
    - {code: bad-parameter, severity: warning, at: bursts}
    - {code: bad-parameter, severity: warning, at: length}
    - {code: bad-parameter, severity: warning, at: release}
    - {code: bad-parameter, severity: warning, at: stride}
kernel: effects.cpp
entry: idle_calls
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: DataCopy takes a GM address within an element
  diagnostics:
    - {code: misaligned, severity: warning, at: odd}
kernel: effects.cpp
entry: odd_gm_address
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: a last strip of 12 floats is copied whole
  diagnostics:
    - {code: bad-parameter, severity: warning, at: ragged}
kernel: effects.cpp
entry: ragged_strip
block_dim: 1
args: {which: 12}
workspace: 8192
tensors:
  x: {dtype: float, shape: [80], init: arange}
  z: {dtype: float, shape: [60], formula: "floor(i / 12) * 16 + i % 12"}
---
test:
  name: a last strip of 4 floats is sheared
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: ragged}
kernel: effects.cpp
entry: ragged_strip
block_dim: 1
args: {which: 4}
workspace: 8192
tensors:
  x: {dtype: float, shape: [80], init: arange}
  z: {dtype: float, shape: [20], formula: "floor(i / 4) * 8 + i % 4"}
---
test:
  name: a Cast with a mode that it lacks does nothing
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: mode}
kernel: effects.cpp
entry: wrong_results
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "-1"}
---
test:
  name: 259 repeats are 3
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: repeats, says: the chip uses 3}
kernel: effects.cpp
entry: wrong_results
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "i < 3 ? 2016 : -1"}
---
test:
  name: 259 repeats are reported without values too
  options: [--timing-only]
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: repeats}
kernel: effects.cpp
entry: wrong_results
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: integers are compared for equality
kernel: effects.cpp
entry: wrong_results
block_dim: 1
args: {which: 2}
workspace: 8192
suppress: [{code: bad-parameter}]
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x == 5 ? 5 : -1"}
---
test:
  name: 4098 bursts are 2
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: count}
kernel: effects.cpp
entry: wrong_results
block_dim: 1
args: {which: 3}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "i < 16 ? x : -1"}
---
test:
  name: an undefined result is reported once
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: distance}
kernel: effects.cpp
entry: wrong_results
block_dim: 1
args: {which: 4}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: an undefined result stays uninitialised when its cause is suppressed
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: distance}
kernel: effects.cpp
entry: wrong_results
block_dim: 1
args: {which: 4}
workspace: 8192
suppress: [{code: bad-parameter}]
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: what a skipped call leaves unwritten is not reported again
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: no_cast}
kernel: effects.cpp
entry: unwritten_by_bad_call
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a 64-bit padding value of two equal words
  diagnostics:
    - {code: bad-parameter, severity: warning, at: pad}
kernel: effects.cpp
entry: wide_padding
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: int64, shape: [4], init: arange}
  z: {dtype: int64, shape: [4], formula: "i == 0 ? 0 : -1"}
---
test:
  name: a 64-bit padding value of two different words
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: pad}
kernel: effects.cpp
entry: wide_padding
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: int64, shape: [4], init: arange}
  z: {dtype: int64, shape: [4], formula: "i == 0 ? 0 : 7 * 4294967297"}
---
test:
  name: the other kind of core may pass any length
kernel: effects.cpp
entry: other_cores_arguments
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: the only row of a Sum need not be whole blocks
  diagnostics:
    - {code: bad-parameter, severity: warning, at: one_row}
kernel: effects.cpp
entry: library_shapes
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "i == 0 ? 45 : -1"}
---
test:
  name: a Sum of rows that are not whole blocks is left out
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: two_rows}
kernel: effects.cpp
entry: library_shapes
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "-1"}
---
test:
  name: a reduction of no rows
  diagnostics:
    - {code: bad-parameter, severity: warning, at: no_rows}
kernel: effects.cpp
entry: library_shapes
block_dim: 1
args: {which: 2}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "-1"}
---
test:
  name: a SoftMax of rows that are not whole blocks is left out
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: softmax}
kernel: effects.cpp
entry: library_shapes
block_dim: 1
args: {which: 3}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "-1"}
---
test:
  name: the 310P leaves DataCopyPad out
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: pad}
kernel: effects_on_other_chips.cpp
entry: left_out
chip: 310P3
block_dim: 1
args: {which: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: the 310B leaves a barrier on PIPE_S out
  diagnostics:
    - {code: bad-parameter, severity: warning, at: barrier}
kernel: effects_on_other_chips.cpp
entry: left_out
chip: 310B1
block_dim: 1
args: {which: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x"}
