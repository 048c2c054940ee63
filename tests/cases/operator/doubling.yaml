test:
  name: complex tensors reach a script and are compared part by part
  summary: {/outputs/y/elements: 8, /outputs/y/checked: true}
kernel: doubling.cpp
reference: doubling.py
tensors:
  x: {dtype: complex64, shape: [4], init: random}
  y: {dtype: complex64, shape: [4], output: true}
---
test:
  name: a wrong imaginary part is a mismatch
  status: failed
  diagnostics: [{code: mismatch, says: "y[2, 1] is 6, expected -6"}]
kernel: doubling.cpp
reference: doubling.py
params: {conjugate: true}
tensors:
  x: {dtype: complex64, shape: [4], init: [[1, 0], [2, 0], [0, 3], [4, 0]]}
  y: {dtype: complex64, shape: [4], output: true}
---
test:
  name: arange gives the real parts, which another dtype can share
kernel: doubling.cpp
tensors:
  x: {dtype: complex64, shape: [4], init: arange}
  y: {same_as: x, dtype: float, shape: [8], formula: "i % 2 == 0 ? i : 0"}
---
test:
  name: a formula refuses a complex tensor
  status: invalid
  diagnostics: [{code: invalid-input, says: y is complex}]
kernel: doubling.cpp
tensors:
  x: {dtype: complex64, shape: [4], init: ones}
  y: {dtype: complex64, shape: [4], formula: 2 * x}
---
test:
  name: an output in its input's memory is checked against the values before the launch
kernel: doubling.cpp
tensors:
  y: {same_as: x, formula: 2 * x}
  x: {dtype: float, shape: [8], init: random}
---
test:
  name: same_as refuses a larger tensor
  status: invalid
  diagnostics: [{code: invalid-input, says: "it has 64 bytes, but x has only 32"}]
kernel: doubling.cpp
tensors:
  x: {dtype: float, shape: [8], init: random}
  y: {same_as: x, shape: [16], output: true}
---
test:
  name: only an operator's output may leave out its shape
  status: invalid
  diagnostics: [{code: invalid-input, says: "the key 'shape' is missing"}]
kernel: doubling.cpp
tensors:
  x: {dtype: float, shape: [8], init: random}
  y: {dtype: float, output: true}
