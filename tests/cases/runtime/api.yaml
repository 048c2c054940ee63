test:
  name: a strided copy skips its gaps
kernel: kernels.cpp
entry: strided
block_dim: 1
reference: expected.py
attrs: {entry: strided}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [16], output: true}
---
test:
  name: padding takes the value, or the first element if none is asked for
kernel: kernels.cpp
entry: padded
block_dim: 1
reference: expected.py
attrs: {entry: padded}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [24], output: true}
---
test:
  name: a padded store takes each burst from a block of its own
kernel: kernels.cpp
entry: padded_out
block_dim: 1
reference: expected.py
attrs: {entry: padded_out}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [6], output: true}
---
test:
  name: ND to NZ cuts rows into strips and fills the last with zeros
kernel: kernels.cpp
entry: to_nz
block_dim: 1
reference: expected.py
attrs: {entry: to_nz}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [32], output: true}
---
test:
  name: a slice takes every other row
kernel: kernels.cpp
entry: sliced
block_dim: 1
reference: expected.py
attrs: {entry: sliced}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [16], output: true}
---
test:
  name: atomic copies from four cores add up
kernel: kernels.cpp
entry: atomic_sum
block_dim: 4
reference: expected.py
attrs: {entry: atomic_sum}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [8], output: true, init: zeros}
---
test:
  name: auto-sync orders scalar accesses with all three pipes
kernel: kernels.cpp
entry: scalar_steps
block_dim: 1
reference: expected.py
attrs: {entry: scalar_steps}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [1], output: true}
---
test:
  name: blocks run in the order of their numbers between WaitPreBlock and NotifyNextBlock
kernel: kernels.cpp
entry: in_order
block_dim: 4
workspace: 1024
reference: expected.py
attrs: {entry: in_order}
tensors:
  z: {dtype: int32, shape: [1], output: true, init: zeros}
---
test:
  name: NZ to ND undoes ND to NZ
kernel: kernels.cpp
entry: there_and_back
block_dim: 1
tensors:
  x: {dtype: half, shape: [192], init: random}
  z: {dtype: half, shape: [192], output: true, formula: x}
---
test:
  name: an in-place queue reuses its buffers
kernel: kernels.cpp
entry: in_place_queue
block_dim: 1
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [64], output: true, formula: x}
---
test:
  name: pools share space, and a custom pool places its own buffers
  prints: [last buffer at 96]
kernel: kernels.cpp
entry: pools
block_dim: 1
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [64], output: true, formula: x}
---
test:
  name: cores hand data over across the hardware SyncAll
kernel: kernels.cpp
entry: rotate
block_dim: 4
workspace: 1024
args: {kind: 0}
tensors:
  x: {dtype: int32, shape: [32], init: arange}
  flags: {dtype: int32, shape: [512], init: zeros}
  z: {dtype: int32, shape: [32], output: true, formula: "x < 24 ? x + 8 : x - 24"}
---
test:
  name: cores hand data over across the software SyncAll
kernel: kernels.cpp
entry: rotate
block_dim: 4
workspace: 1024
args: {kind: 1}
tensors:
  x: {dtype: int32, shape: [32], init: arange}
  flags: {dtype: int32, shape: [512], init: zeros}
  z: {dtype: int32, shape: [32], output: true, formula: "x < 24 ? x + 8 : x - 24"}
---
test:
  name: cores hand data over across IBSet and IBWait
kernel: kernels.cpp
entry: rotate
block_dim: 4
workspace: 1024
args: {kind: 2}
tensors:
  x: {dtype: int32, shape: [32], init: arange}
  flags: {dtype: int32, shape: [512], init: zeros}
  z: {dtype: int32, shape: [32], output: true, formula: "x < 24 ? x + 8 : x - 24"}
---
test:
  name: cores hand data over across a GroupBarrier
kernel: kernels.cpp
entry: rotate
block_dim: 4
workspace: 1024
args: {kind: 3}
tensors:
  x: {dtype: int32, shape: [32], init: arange}
  flags: {dtype: int32, shape: [512], init: zeros}
  z: {dtype: int32, shape: [32], output: true, formula: "x < 24 ? x + 8 : x - 24"}
---
test:
  name: blocks beyond the cores run in further rounds
kernel: kernels.cpp
entry: block_numbers
block_dim: 100
reference: expected.py
attrs: {entry: block_numbers}
tensors:
  z: {dtype: int32, shape: [800], output: true}
---
test:
  name: printf goes by the types of its arguments, and DumpTensor waits for the load
  prints: ["-5000000000| 1.50|text|0xff|200|100%", "desc=7", "[[0, 1],\n [2, 3]]"]
kernel: kernels.cpp
entry: talk
block_dim: 1
tensors:
  x: {dtype: int32, shape: [64], init: arange}
---
test:
  name: the saturation flag turns infinity into the largest half
  prints: [inf 65504.000000]
kernel: kernels.cpp
entry: saturate
block_dim: 1
tensors:
  z: {dtype: half, shape: [32], output: true}
---
test:
  name: a layout counts through nested dimensions
  prints: [24 23 64 9]
kernel: kernels.cpp
entry: layouts
block_dim: 1
