test: {name: "registers: arithmetic, selection, reductions and loads on floats"}
kernel: values.cpp
entry: floats
chip: ascend950
args: {fixed: 0}
reference: values.py
tensors:
  x: {dtype: float, shape: [128], init: random, range: [-4, 4]}
  y: {dtype: float, shape: [22, 64], output: true}
---
test: {name: "registers: integers, carries, casts and pairs of 64-bit registers"}
kernel: values.cpp
entry: integers
chip: ascend950
args: {fixed: 0}
reference: values.py
tensors:
  x: {dtype: int32, shape: [128], init: random, range: [-1000000, 1000000]}
  y: {dtype: int32, shape: [16, 64], output: true}
---
test: {name: "registers: complex products and quotients"}
kernel: values.cpp
entry: complexes
chip: ascend950
args: {fixed: 0}
reference: values.py
tensors:
  x: {dtype: float, shape: [2, 32, 2], init: random, range: [1, 4]}
  y: {dtype: float, shape: [2, 64], output: true}
---
test: {name: "registers: the C API, whose address registers follow their loops"}
kernel: values.cpp
entry: in_c
chip: ascend950
args: {fixed: 0}
reference: values.py
tensors:
  x: {dtype: float, shape: [256], init: random}
  y: {dtype: half, shape: [256], output: true}
