# The times are published ones, from the rows of tools/calibration/measured.csv that these kernels resemble.
test:
  name: sums of 256 rows, where the cores share a granule
  near: {/launches/0/duration_us: 14.435}
kernel: measured.cpp
entry: rows
chip: 910B4
block_dim: 20
l2: warm
defines: {ADDING: 1}
args: {count: 256}
tensors:
  source: {dtype: half, shape: [256, 384], init: ones}
  result: {dtype: half, shape: [256, 1], formula: "384"}
---
test:
  name: fills of 256 rows, where the cores share a granule
  near: {/launches/0/duration_us: 10.815}
kernel: measured.cpp
entry: rows
chip: 910B4
block_dim: 20
l2: warm
defines: {ADDING: 0}
args: {count: 256}
tensors:
  source: {dtype: half, shape: [256, 1], init: ones}
  result: {dtype: half, shape: [256, 384], formula: "1"}
---
test:
  name: sums of 2048 rows, where the cores have granules of their own
  near: {/launches/0/duration_us: 25.0}
kernel: measured.cpp
entry: rows
chip: 910B4
block_dim: 20
l2: warm
defines: {ADDING: 1}
args: {count: 2048}
tensors:
  source: {dtype: half, shape: [2048, 384], init: ones}
  result: {dtype: half, shape: [2048, 1], formula: "384"}
---
test:
  name: fills of 2048 rows, where the cores have granules of their own
  near: {/launches/0/duration_us: 22.261}
kernel: measured.cpp
entry: rows
chip: 910B4
block_dim: 20
l2: warm
defines: {ADDING: 0}
args: {count: 2048}
tensors:
  source: {dtype: half, shape: [2048, 1], init: ones}
  result: {dtype: half, shape: [2048, 384], formula: "1"}
---
test:
  name: a loop of Add takes 30.5 cycles each
  near: {/launches/0/pipes/VECTOR/busy_us: 67.8}
kernel: measured.cpp
entry: repeat_one
chip: 910B2
args: {which: 0}
---
test:
  name: a loop of WholeReduceMax takes 31 cycles each
  near: {/launches/0/pipes/VECTOR/busy_us: 68.9}
kernel: measured.cpp
entry: repeat_one
chip: 910B2
args: {which: 1}
---
test:
  name: a loop of Cast takes 22.5 cycles each
  near: {/launches/0/pipes/VECTOR/busy_us: 50.0}
kernel: measured.cpp
entry: repeat_one
chip: 910B2
args: {which: 2}
---
test:
  name: a loop of Sqrt takes 37.5 cycles each
  near: {/launches/0/pipes/VECTOR/busy_us: 83.3}
kernel: measured.cpp
entry: repeat_one
chip: 910B2
args: {which: 3}
---
test:
  name: a loop of Axpy takes 34.5 cycles each
  near: {/launches/0/pipes/VECTOR/busy_us: 76.7}
kernel: measured.cpp
entry: repeat_one
chip: 910B2
args: {which: 4}
---
test:
  name: independent scalar loads overlap, at 12.4 cycles an element
  near: {/launches/0/cycles: 304742}
kernel: measured.cpp
entry: weave
chip: 910B3
defines: {BATCHED: 1}
tensors:
  low: {dtype: uint32, shape: [24576], init: zeros}
  high: {dtype: uint32, shape: [24576], init: zeros}
  woven: {dtype: uint32, shape: [49152], formula: "0"}
---
test:
  name: a store waits for its own scalar loads, at 34 cycles an element
  near: {/launches/0/cycles: 835584}
kernel: measured.cpp
entry: weave
chip: 910B3
defines: {BATCHED: 0}
tensors:
  low: {dtype: uint32, shape: [24576], init: zeros}
  high: {dtype: uint32, shape: [24576], init: zeros}
  woven: {dtype: uint32, shape: [24576], formula: "0"}
---
test:
  name: short vector calls for each row are bound by the scalar unit
  near: {/launches/0/duration_us: 45.66, /launches/0/pipes/SCALAR/ratio: 0.922}
  summary: {/launches/0/bound: SCALAR}
kernel: measured.cpp
entry: per_row
chip: 910B4
block_dim: 20
l2: warm
args: {each: 163840}
tensors:
  top: {dtype: half, shape: [12800, 256], init: 3}
  bottom: {dtype: half, shape: [12800, 1], init: 2}
  quotient: {dtype: half, shape: [12800, 256], formula: top / bottom}
---
test:
  name: Mmads of side 32 follow one another at 4.398 ns
  near: {/launches/0/pipes/CUBE/busy_us: 35.2}
kernel: measured.cpp
entry: products
chip: 910B2
defines: {SIDE: 32}
# As measured, without the barrier that the manual asks for between small Mmads on one result.
suppress: [race]
---
test:
  name: Mmads of side 64 follow one another at 35.925 ns
  near: {/launches/0/pipes/CUBE/busy_us: 287.4}
kernel: measured.cpp
entry: products
chip: 910B2
defines: {SIDE: 64}
---
# No time is published for this. Each step waits for a division, at the chip file's 20 cycles, and a few quick operations.
test:
  name: a loop of arithmetic takes time
  near: {/launches/0/cycles: 2700000}
  summary: {/launches/0/bound: SCALAR}
kernel: measured.cpp
entry: churn
chip: 910B2
args: {steps: 100000}
tensors:
  result: {dtype: uint32, shape: [1], output: true}
