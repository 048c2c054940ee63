test: {name: code for several cards and other chips compiles when it is not reached}
kernel: unreached.cpp
entry: choose
args: {path: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: 2 * x}
---
test:
  name: the context of several cards is unsupported when it is reached
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [context], says: GetHcclContext}
kernel: unreached.cpp
entry: choose
args: {path: 1}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: 2 * x}
---
test:
  name: a collective is unsupported when it is reached
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [reduce], says: "Hccl::AllReduce"}
kernel: unreached.cpp
entry: choose
args: {path: 2}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: 2 * x}
---
test:
  name: a convolution is unsupported when it is reached
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [convolution], says: Conv3D}
kernel: unreached.cpp
entry: choose
args: {path: 3}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: 2 * x}
---
test:
  name: a call of the 950 is unsupported when it is reached
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [fma], says: Fma}
kernel: unreached.cpp
entry: choose
args: {path: 4}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: 2 * x}
---
test: {name: DropOutBitModeInit clears the compare register}
kernel: unreached.cpp
entry: own_drop_out
auto_sync: false
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x * (1 - i + 2 * floor(i / 2))"}
---
test: {name: a ShapeInfo as rows of its last axis}
kernel: unreached.cpp
entry: last_axes
tensors:
  z: {dtype: uint32, shape: [4], formula: "i == 0 ? 6 : i == 1 ? 16 : i == 2 ? 4 : 10"}
