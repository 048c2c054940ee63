test:
  name: atomic writes of half follow the table of boundary values, with and without saturation
kernel: values.cpp
entry: atomic_boundaries
block_dim: 1
reference: boundaries.py
tensors:
  z: {dtype: uint16, shape: [6, 64], output: true}
---
test:
  name: SetAtomicType alone turns atomic sums on
kernel: values.cpp
entry: type_alone
block_dim: 1
tensors:
  x: {dtype: float, shape: [8], init: arange}
  z: {dtype: float, shape: [8], init: 5, formula: x + 5}
---
test:
  name: SetPadValue pads a copy that is made through pointers
kernel: values.cpp
entry: pad_by_pointers
block_dim: 1
tensors:
  x: {dtype: half, shape: [20], init: arange}
  z: {dtype: half, shape: [35], formula: "i < 20 ? i : i < 32 ? 1 : i - 32"}
---
test:
  name: four slices of a matrix of 3 x 87
kernel: values.cpp
entry: four_slices
block_dim: 1
tensors:
  x: {dtype: float, shape: [3, 87], init: arange}
  z: {dtype: float, shape: [2, 48], formula: "i // 48 * 174 + 16 + i % 48 // 24 * 31 + i % 24"}
---
test:
  name: preloads change no value, and DataSyncBarrier orders scalar stores before a copy
kernel: values.cpp
entry: preloads
block_dim: 1
auto_sync: false
tensors:
  x: {dtype: int32, shape: [32], init: arange}
  z: {dtype: int32, shape: [8], formula: i + 16}
---
test:
  name: Fixpipe replaces the registers that DataCopy reads, and writes NZ to L1 whatever its format
  diagnostics:
    - {code: bad-parameter, severity: warning, at: row_major_in_l1, says: always NZ}
kernel: values.cpp
entry: registers
block_dim: 1
tensors:
  a: {dtype: half, shape: [15, 16], init: 2}
  c: {dtype: int8, shape: [16, 16], formula: "i < 16 ? 96 : 64"}
  by_flag: {dtype: int8, shape: [16, 16], formula: "i < 16 ? 24 : 16"}
  replaced: {dtype: int8, shape: [16, 16], formula: "i < 16 ? 96 : 64"}
  in_l1: {dtype: half, shape: [2, 16, 16], formula: "i % 256 < 16 ? 48 : 32"}
---
test:
  name: a LoadData that reaches the boundary goes on at the start of L1
kernel: values.cpp
entry: wrapping
tensors:
  a: {dtype: half, shape: [32, 16], init: arange}
  c: {dtype: float, shape: [48, 16], formula: "i // 16 % 32 * 256 + 120"}
