test:
  name: functions of each element
  chips: [310P3, 950PR_9589]
kernel: library.cpp
entry: functions
reference: expected.py
params: {entry: functions}
tensors:
  out: {dtype: float, shape: [19, 128], output: true, rtol: 1e-5, atol: 1e-5}
---
test:
  name: norms, masks and layouts
  chips: [310P3, 950PR_9589]
kernel: library.cpp
entry: norms
reference: expected.py
params: {entry: norms}
tensors:
  out: {dtype: float, shape: [13, 128], output: true, rtol: 1e-5, atol: 1e-5}
---
test:
  name: the SoftMax family, Floor and Xor
  chips: [310B1, 310P3, 950PR_9589]
kernel: library.cpp
entry: softmaxes
reference: expected.py
params: {entry: softmaxes}
tensors:
  out: {dtype: float, shape: [6, 128], output: true, rtol: 1e-5, atol: 1e-5}
---
test:
  name: AscendQuant
  chips: [310P3, 910A, 950PR_9589]
kernel: library.cpp
entry: quantised
reference: expected.py
params: {entry: quantised}
tensors:
  out: {dtype: half, shape: [1, 128], output: true, rtol: 0, atol: 0}
---
test:
  name: rounding goes through int32_t
  chips: [310P3]
  status: failed
  diagnostics: [{code: bad-parameter, severity: error, at: [beyond], says: "to 2147483647, but element 0 is 3"}]
kernel: library.cpp
entry: beyond_int32
