test:
  name: products of half on the 950 with each way to transpose
chip: 950PR_9589
kernel: calls.cpp
entry: of_half
block_dim: 1
params: {gives: three_products}
reference: calls.py
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [3, 64, 64], output: true, atol: 1e-4}
---
test:
  name: products of float on the 950 with each way to transpose
chip: 950PR_9589
kernel: calls.cpp
entry: of_float
block_dim: 1
params: {gives: three_products}
reference: calls.py
tensors:
  a: {dtype: float, shape: [64, 64], init: random}
  b: {dtype: float, shape: [64, 64], init: random}
  c: {dtype: float, shape: [3, 64, 64], output: true, atol: 1e-4}
---
test:
  name: products of int8 on the 950 with each way to transpose
chip: 950PR_9589
kernel: calls.cpp
entry: of_int8
block_dim: 1
params: {gives: three_products}
reference: calls.py
tensors:
  a: {dtype: int8, shape: [64, 64], init: random}
  b: {dtype: int8, shape: [64, 64], init: random}
  c: {dtype: int32, shape: [3, 64, 64], output: true}
---
test:
  name: products of fp8 on the 950 with each way to transpose
chip: 950PR_9589
kernel: calls.cpp
entry: of_fp8
block_dim: 1
params: {gives: three_products}
reference: calls.py
tensors:
  a: {dtype: fp8_e4m3fn, shape: [64, 64], init: random}
  b: {dtype: fp8_e5m2, shape: [64, 64], init: random}
  c: {dtype: float, shape: [3, 64, 64], output: true, atol: 1e-4}
---
test:
  name: products of hifloat8 on the 950 with each way to transpose
chip: 950PR_9589
kernel: calls.cpp
entry: of_hifloat8
block_dim: 1
params: {gives: three_products}
reference: calls.py
tensors:
  a: {dtype: hifloat8, shape: [64, 64], init: random}
  b: {dtype: hifloat8, shape: [64, 64], init: random}
  c: {dtype: float, shape: [3, 64, 64], output: true, atol: 1e-4}
---
test:
  name: the 3D, packed, older and transposing loads of the 950
chip: 950PR_9589
kernel: calls.cpp
entry: other_loads
block_dim: 1
params: {gives: other_loads}
reference: calls.py
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [4, 64, 64], output: true, atol: 1e-4}
---
test:
  name: an MX product of 4-bit elements
chip: 950PR_9589
kernel: calls.cpp
entry: scaled_fp4
block_dim: 1
params: {gives: scaled}
reference: calls.py
tensors:
  a: {dtype: fp4_e2m1, shape: [64, 64], init: random}
  a_scales: {dtype: fp8_e8m0, shape: [64, 2], init: random}
  b: {dtype: fp4_e1m2, shape: [64, 64], init: random}
  b_scales: {dtype: fp8_e8m0, shape: [64, 2], init: random}
  c: {dtype: float, shape: [64, 64], output: true, atol: 1e-3}
---
test:
  name: an MX product of 8-bit elements
chip: 950PR_9589
kernel: calls.cpp
entry: scaled_fp8
block_dim: 1
params: {gives: scaled}
reference: calls.py
tensors:
  a: {dtype: fp8_e5m2, shape: [64, 64], init: random}
  a_scales: {dtype: fp8_e8m0, shape: [64, 2], init: random}
  b: {dtype: fp8_e4m3fn, shape: [64, 64], init: random}
  b_scales: {dtype: fp8_e8m0, shape: [64, 2], init: random}
  c: {dtype: float, shape: [64, 64], output: true, atol: 1e-3}
---
test:
  name: an MX product through the C API
chip: 950PR_9589
kernel: pointers.cpp
entry: scaled
block_dim: 1
params: {gives: scaled}
reference: calls.py
tensors:
  a: {dtype: fp8_e5m2, shape: [64, 64], init: random}
  a_scales: {dtype: fp8_e8m0, shape: [64, 2], init: random}
  b: {dtype: fp8_e4m3fn, shape: [64, 64], init: random}
  b_scales: {dtype: fp8_e8m0, shape: [64, 2], init: random}
  c: {dtype: float, shape: [64, 64], output: true, atol: 1e-3}
---
test:
  name: results in columns, and scaled into each floating-point type
chip: 950PR_9589
kernel: calls.cpp
entry: results
block_dim: 1
params: {gives: results}
reference: calls.py
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  columns: {dtype: float, shape: [64, 64], output: true, atol: 1e-4}
  in_float: {dtype: float, shape: [64, 64], output: true, atol: 1e-4}
  in_half: {dtype: half, shape: [64, 64], output: true}
  in_bfloat16: {dtype: bfloat16, shape: [64, 64], output: true}
  in_fp8: {dtype: fp8_e4m3fn, shape: [64, 64], output: true, atol: 2e-3}
  in_hifloat8: {dtype: hifloat8, shape: [64, 64], output: true, atol: 2e-3}
---
test:
  name: Cast to the types of 8 and 4 bits and back
chip: 950PR_9589
kernel: calls.cpp
entry: casts
block_dim: 1
params: {gives: casts}
reference: calls.py
tensors:
  x: {dtype: float, shape: [64, 64], init: random, range: [0.125, 200]}
  brain: {dtype: bfloat16, shape: [64, 64], init: random, range: [-1.75, 1.75]}
  e4m3: {dtype: float, shape: [64, 64], output: true, atol: 0, rtol: 0}
  e5m2: {dtype: float, shape: [64, 64], output: true, atol: 0, rtol: 0}
  hifloat8: {dtype: float, shape: [64, 64], output: true, atol: 0, rtol: 0}
  e2m1: {dtype: bfloat16, shape: [64, 64], output: true, atol: 0, rtol: 0}
  e1m2: {dtype: bfloat16, shape: [64, 64], output: true, atol: 0, rtol: 0}
---
test:
  name: a factor from UB and a result in both UBs, under flags of mode 4
chip: 950PR_9589
kernel: calls.cpp
entry: through_ub
block_dim: 1
args: {fault: 0}
params: {gives: transposed_b}
reference: calls.py
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], output: true, atol: 1e-4}
---
test:
  name: from L1 to the second UB, with a word in SSBuffer
chip: 950PR_9589
kernel: calls.cpp
entry: from_l1
block_dim: 1
params: {gives: second_half}
reference: calls.py
tensors:
  x: {dtype: half, shape: [64, 64], init: random}
  y: {dtype: half, shape: [2, 64, 64], init: zeros, output: true}
---
test:
  name: the Matmul object on fp8, with a result in columns
chip: 950PR_9589
kernel: object.cpp
entry: of_fp8
block_dim: 1
params: {gives: in_columns}
reference: calls.py
tensors:
  a: {dtype: fp8_e4m3fn, shape: [80, 320], init: random}
  b: {dtype: fp8_e5m2, shape: [320, 96], init: random}
  c: {dtype: float, shape: [96, 80], output: true, atol: 1e-4}
---
test:
  name: the Matmul object on hifloat8, with a result in UB
chip: 950PR_9589
kernel: object.cpp
entry: into_ub
block_dim: 1
params: {gives: plain}
reference: calls.py
tensors:
  a: {dtype: hifloat8, shape: [80, 320], init: random}
  b: {dtype: hifloat8, shape: [320, 96], init: random}
  c: {dtype: float, shape: [80, 96], output: true, atol: 1e-4}
---
test:
  name: the Matmul object on MX factors
chip: 950PR_9589
kernel: object.cpp
entry: scaled
block_dim: 1
args: {gives_scales: true}
params: {gives: scaled}
reference: calls.py
tensors:
  a: {dtype: fp4_e2m1, shape: [80, 320], init: random}
  a_scales: {dtype: fp8_e8m0, shape: [80, 10], init: random}
  b: {dtype: fp4_e1m2, shape: [96, 320], init: random}
  b_scales: {dtype: fp8_e8m0, shape: [96, 10], init: random}
  c: {dtype: float, shape: [80, 96], output: true, atol: 1e-3}
---
test:
  name: the packed forms keep their fields apart
  prints:
    - 2D 65535 2 255 4 5 65535 1
    - 3D 65535 2 65535 4 63 6 255 8 255 10 1 0 1 0 65535
    - map 65535 2 4030201
    - Mmad 4095 2 4095 3 1 0 1
chip: 950PR_9589
kernel: calls.cpp
entry: packed_fields
block_dim: 1
---
test:
  name: InitConstValue fills L1 on the 950
chip: 950PR_9589
kernel: calls.cpp
entry: filled
block_dim: 1
tensors:
  c: {dtype: float, shape: [64, 64], output: true, formula: 2 * 2 * 64}
---
test:
  name: a convolution through the C API, with a looped copy and a table of scales
chip: 950PR_9589
kernel: pointers.cpp
entry: convolved
block_dim: 1
params: {gives: convolved}
reference: calls.py
tensors:
  a: {dtype: half, shape: [5, 5, 12], init: random}
  b: {dtype: half, shape: [16, 3, 3, 16], init: random}
  scales: {dtype: float, shape: [16, 2], init: random, range: [0.5, 2]}
  c: {dtype: float, shape: [4, 4, 16], output: true, rtol: 2e-3, atol: 1e-4}
---
test:
  name: the C API sets the cube's modes, and warns of an image that is not square
  prints: ["8e\n8\n"]
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [sides], says: 3 rows of 5 pixels}
chip: 950PR_9589
kernel: pointers.cpp
entry: modes
block_dim: 1
---
test:
  name: a dump has the chip's heading, and the bits that the Fixpipe buffer stores
  prints: ["data_type=uint64, position=FIXBUF, dump_size=4\n[57599, ", "data_type=float32, position=BIAS"]
chip: 950PR_9589
kernel: calls.cpp
entry: dumped_tables
block_dim: 1
tensors:
  words: {dtype: uint64, shape: [16], init: 65535}
