test: {name: "registers: older names and more calls on floats"}
kernel: spellings.cpp
entry: floats
chip: ascend950
args: {fixed: 0}
reference: spellings.py
tensors:
  x: {dtype: float, shape: [128], init: random, range: [-4, 4]}
  y: {dtype: float, shape: [24, 64], output: true}
---
test: {name: "registers: older names and more calls on integers and masks"}
kernel: spellings.cpp
entry: integers
chip: ascend950
args: {fixed: 0}
reference: spellings.py
tensors:
  x: {dtype: uint32, shape: [128], init: random, range: [0, 4000000000]}
  y: {dtype: uint32, shape: [19, 64], output: true}
---
test: {name: "registers: the built-ins"}
kernel: spellings.cpp
entry: builtins
chip: ascend950
args: {fixed: 0}
reference: spellings.py
tensors:
  x: {dtype: float, shape: [192], init: random, range: [-4, 4]}
  y: {dtype: float, shape: [8, 64], output: true}
---
test: {name: "registers: the built-ins that move masks and lanes"}
kernel: spellings.cpp
entry: raw_movement
chip: ascend950
args: {fixed: 0}
reference: spellings.py
tensors:
  x: {dtype: int32, shape: [256], init: random, range: [-100000000, 100000000]}
  y: {dtype: int32, shape: [26, 64], output: true}
---
test: {name: "registers: MoveMask takes the mask of the tensor calls"}
kernel: spellings.cpp
entry: moved_mask
chip: ascend950
reference: spellings.py
tensors:
  x: {dtype: float, shape: [64], init: random, range: [-4, 4]}
  y: {dtype: float, shape: [64], output: true}
---
test: {name: "registers: CreateAddrReg follows the loops of its vector function"}
kernel: spellings.cpp
entry: addresses
chip: ascend950
reference: spellings.py
tensors:
  x: {dtype: float, shape: [256], init: random, range: [-4, 4]}
  y: {dtype: float, shape: [10, 64], output: true}
---
test: {name: "registers: GetSpr gives the bytes that Squeeze has kept"}
kernel: spellings.cpp
entry: counted
chip: ascend950
reference: spellings.py
tensors:
  x: {dtype: float, shape: [32], init: random, range: [-4, 4]}
  y: {dtype: float, shape: [40], output: true}
---
test: {name: "registers: InitGlobalMemory takes bytes"}
kernel: spellings.cpp
entry: filled
chip: ascend950
reference: spellings.py
tensors:
  x: {dtype: float, shape: [8], init: zeros}
  y: {dtype: uint8, shape: [45], output: true}
