test:
  name: "a barrier before StoreUnAlignPost does not cover its block"
  status: failed
  diagnostics:
    - {code: race, at: [after_post, post]}
kernel: streams.cpp
entry: late_post
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "corrected: a barrier before StoreUnAlignPost does not cover its block"
kernel: streams.cpp
entry: late_post
chip: ascend950
args: {fixed: 1}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "a load finds bytes that are still in the unaligned register"
  status: failed
  diagnostics:
    - {code: register-stream, at: [after_post, last_post], says: before StoreUnAlignPost writes it}
kernel: streams.cpp
entry: late_post
chip: ascend950
args: {fixed: 2}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "a barrier after LoadUnAlignPre does not cover its block"
  status: failed
  diagnostics:
    - {code: race, at: [pre, before_pre]}
kernel: streams.cpp
entry: early_pre
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "corrected: a barrier after LoadUnAlignPre does not cover its block"
kernel: streams.cpp
entry: early_pre
chip: ascend950
args: {fixed: 1}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "LoadUnAlignPre reads a block that is stored later"
  status: failed
  diagnostics:
    - {code: register-stream, at: [first_pre, before_pre]}
kernel: streams.cpp
entry: early_pre
chip: ascend950
args: {fixed: 2}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "StoreUnAlignPost needs the advanced pointer"
  diagnostics:
    - {code: register-stream, at: [elsewhere], severity: warning}
kernel: streams.cpp
entry: post_elsewhere
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: StoreUnAlignPost needs the advanced pointer"
kernel: streams.cpp
entry: post_elsewhere
chip: ascend950
args: {fixed: 1}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: "the chip has four unaligned registers for loads"
  status: failed
  diagnostics:
    - {code: not-on-device, at: [fifth], says: 5 unaligned registers}
kernel: streams.cpp
entry: five_streams
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "corrected: the chip has four unaligned registers for loads"
kernel: streams.cpp
entry: five_streams
chip: ascend950
args: {fixed: 1}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "a Squeeze that keeps its count needs a store"
  diagnostics:
    - {code: register-stream, at: [counted], severity: warning}
kernel: streams.cpp
entry: unused_count
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: a Squeeze that keeps its count needs a store"
kernel: streams.cpp
entry: unused_count
chip: ascend950
args: {fixed: 1}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], formula: "x"}
---
test:
  name: "a mask for 40 halves enables 20 floats"
  diagnostics:
    - {code: register-mask, at: [narrow], says: only 20 lanes, severity: warning}
kernel: streams.cpp
entry: narrow_mask
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "corrected: a mask for 40 halves enables 20 floats"
kernel: streams.cpp
entry: narrow_mask
chip: ascend950
args: {fixed: 1}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "a mask for floats enables no odd half"
  diagnostics:
    - {code: register-mask, at: [odd], says: every result is zero, severity: warning}
kernel: streams.cpp
entry: odd_elements
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: half, shape: [128], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: a mask for floats enables no odd half"
kernel: streams.cpp
entry: odd_elements
chip: ascend950
args: {fixed: 1}
tensors:
  x: {dtype: half, shape: [128], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "a tail after the loop clears an accumulator"
  diagnostics:
    - {code: register-mask, at: [peeled], severity: warning}
kernel: streams.cpp
entry: tail_after_loop
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [136], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "corrected: a tail after the loop clears an accumulator"
kernel: streams.cpp
entry: tail_after_loop
chip: ascend950
args: {fixed: 1}
tensors:
  x: {dtype: float, shape: [136], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "a row steps over the end of its buffer"
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: [row]}
kernel: streams.cpp
entry: row_too_many
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: a row steps over the end of its buffer"
kernel: streams.cpp
entry: row_too_many
chip: ascend950
args: {fixed: 1}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], formula: "x"}
