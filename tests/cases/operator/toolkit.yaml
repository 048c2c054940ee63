test:
  name: host code has the toolkit's helpers, and a hand-written interface fills an output without SetNeedAtomic
  prints:
    - inferred [2, 1, 4]
    - split 4 x 3 + 1, 1 x 0 + 5; power 64
    # MurmurHash3's published value for this text and seed.
    - hash faf6cdb3
    # 2048 + 1 is a tie between two halves.
    - bits 3e00 3fc0; 2 2048
    - Ascend910B, Ascend910B, 24 cube cores; tuned 1
    - saved 5 9 7; read 0 0
    - "built Sort of 15: -1 1 7, deterministic 1, room 1 0"
    - after an assignment 8
    # Two parts of 16, the flag and the list in 8, and the last field padded to 8.
    - 48 bytes; half has 8, a block 32
    - "template 1: 1 2 3 6 7 8"
  summary: {/outputs/joint/elements: 8, /outputs/joint/checked: true}
kernel: toolkit
tensors:
  x: {dtype: float, shape: [3, 4, 5], init: ones}
  axes: {dtype: int32, shape: [2], init: [0, -1]}
  joint: {dtype: float, formula: "i == 0 ? 1 : 5"}
---
test:
  name: shapes that cannot be broadcast fail the inference
  status: failed
  diagnostics: [{code: tiling-failed, at: [infer], says: "[[3, 4, 1], [2, 1, 1]] cannot be broadcast"}]
kernel: toolkit
attrs: {keep: true}
tensors:
  x: {dtype: float, shape: [3, 4, 5], init: ones}
  axes: {dtype: int32, shape: [1], init: 2}
  joint: {dtype: float, output: true}
---
test:
  name: an axis that a reduction's input lacks fails the inference
  status: failed
  diagnostics: [{code: tiling-failed, at: [infer], says: "the shape [3, 4, 5] has no axis -4"}]
kernel: toolkit
tensors:
  x: {dtype: float, shape: [3, 4, 5], init: ones}
  axes: {dtype: int32, shape: [1], init: -4}
  joint: {dtype: float, output: true}
---
test:
  name: errors in each spelling of the system log explain a failed tiling
  status: failed
  diagnostics: [{code: tiling-failed, at: [sub, alog, manager], says: refused 1 times}]
kernel: toolkit
attrs: {refuse: true}
tensors:
  x: {dtype: float, shape: [3, 4, 5], init: ones}
  axes: {dtype: int32, shape: [2], init: [0, -1]}
  joint: {dtype: float, output: true}
