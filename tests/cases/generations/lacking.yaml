test:
  name: scalar calls that older chips lack
  chips: [310B1, 310P3, 910A]
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: version, says: does nothing, chips: [310B1, 910A]}
    - {code: bad-parameter, severity: error, at: write, says: does not build}
    - {code: bad-parameter, severity: error, at: read, says: does not build}
    - {code: bad-parameter, severity: error, at: wait, says: no hardware flags}
kernel: lacking.cpp
entry: scalar_side
tensors:
  z: {dtype: uint32, shape: [8], init: zeros, output: true}
---
test:
  name: wide elements in copies and loads
  chips: [310P3, 910A]
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: pad, says: does nothing}
    - {code: bad-parameter, severity: error, at: load, says: "at most 16, but it is 32"}
kernel: lacking.cpp
entry: wide_elements
tensors:
  z: {dtype: float, shape: [128], init: zeros}
---
test:
  name: a padded copy of 64-bit elements
  chips: [310B1]
  diagnostics: [{code: bad-parameter, severity: warning, at: pad, says: "at most 32, but it is 64"}]
kernel: lacking.cpp
entry: wide_elements
tensors:
  z: {dtype: float, shape: [128], init: zeros}
---
test:
  name: a convolution load repeats in steps of 64 bytes
  chips: [310B1]
kernel: lacking.cpp
entry: repeat_step
reference: repeat_step.py
tensors:
  a: {dtype: half, shape: [16, 64], init: random}
  bt: {dtype: half, shape: [16, 32], init: random}
  c: {dtype: float, shape: [16, 16], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: the cube of older chips
  chips: [310P3, 910A]
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: unfold, says: no LoadData3DParamsV2, chips: [910A]}
    - {code: bad-parameter, severity: error, at: turn, says: does nothing}
    - {code: bad-parameter, severity: error, at: sparse_load, says: does nothing}
    - {code: bad-parameter, severity: warning, at: unit_flag, says: unitFlag must be 0}
    - {code: bad-parameter, severity: error, at: bias, says: no bias table}
    - {code: bad-parameter, severity: error, at: fixpipe, says: no Fixpipe}
    - {code: bad-parameter, severity: error, at: to_l1, says: from L0C to UB}
    - {code: bad-parameter, severity: error, at: to_integers, says: cannot convert float to int32_t}
    - {code: bad-parameter, severity: error, at: sparse_product, says: does not build}
kernel: lacking.cpp
entry: older_cube
tensors:
  z: {dtype: float, shape: [256], init: zeros}
---
test:
  name: a kernel defines the bfloat16_t that its chip lacks
  chips: [310P3]
kernel: own_bfloat16.cpp
block_dim: 1
tensors:
  z: {dtype: uint32, shape: [1], output: true, formula: 7}
