test:
  name: the tiling function sees defaults, and its struct reaches the kernel
  prints:
    - "1 inputs, x [2, 3] DT_FLOAT16 ND\nbias absent"
    - scale 0.25, flag 1, 2 sizes ending in 5, corner 2
    - 48 vector and 24 cube cores, UB 196352
    - "kernel: 2 blocks, colour 1, small 9, steps -1 20 300, length 6"
    - "kernel: half ND, bias of 4 bytes is null"
kernel: probes
entry: probe
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: attributes and the chip come from the run file
  options: [--chip, 910B4]
  prints: ["scale -1.5, flag 0, 3 sizes ending in 9, corner 8", 40 vector and 20 cube cores]
kernel: probes
entry: probe
attrs: {scale: -1.5, flag: false, sizes: [7, 8, 9], pads: [[], [8]]}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: an absent optional input takes no plain index, and a later input has values
  prints: [2 inputs, bias absent, axes 3 -1 at plain index 1]
kernel: probes
entry: probe
tensors:
  axes: {dtype: int32, shape: [2], init: [3, -1]}
  x: {dtype: half, shape: [6], init: ones}
---
test:
  name: with count_absent an absent optional input keeps its plain index
  prints: [3 inputs, bias absent, axes 3 -1 at plain index 2, plain index 1 has no shape]
kernel: probes
entry: probe
count_absent: true
tensors:
  axes: {dtype: int32, shape: [2], init: [3, -1]}
  x: {dtype: half, shape: [6], init: ones}
---
test:
  name: tensors may have the names of the entry's parameters
  prints: [bias present, bias of 4 bytes is there]
kernel: probes
entry: probe
tensors:
  offsets: {dtype: float, shape: [1], init: ones}
  input: {dtype: half, shape: [6], init: ones}
---
test:
  name: tensors with other names are bound by order
  prints: ["x [4] DT_FLOAT16", bias absent, axes 1 1]
kernel: probes
entry: probe
tensors:
  a: {dtype: half, shape: [4], init: ones}
  b: null
  c: {dtype: int32, shape: [2], init: ones}
---
test:
  name: a stated format reaches the host and the kernel
  prints: [DT_FLOAT16 NCHW, "kernel: something else"]
kernel: probes
entry: probe
tensors: {x: {dtype: half, shape: [1, 1, 2, 3], format: NCHW, init: ones}}
---
test:
  name: block_dim and tiling override the tiling function
  prints: ["kernel: 5 blocks, colour 1, small 4, steps -1 20 300, length 77"]
kernel: probes
entry: probe
block_dim: 5
tiling: {length: 77, inner: {small: 4}}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a tiling key has a struct of its own, written through SetDataPtr
  prints: ["kernel: only -5"]
kernel: probes
entry: probe
attrs: {mode: short}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: the kernel's workspace is what the host asks for beyond the system's part
  status: failed
  diagnostics: [{code: gm-out-of-bounds, at: [workspace], says: "1048576"}]
kernel: probes
entry: probe
tiling: {touch: 400000}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a workspace size without the system's part leaves the kernel nothing
  prints: [add GetLibApiWorkSpaceSize]
  status: failed
  diagnostics: [{code: gm-out-of-bounds, at: [workspace]}]
kernel: probes
entry: probe
attrs: {mode: no-system-part}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a list, an input changed in place, a preset output and a reported shape
  prints: ["3 parts, total at plain index 3"]
kernel: probes
entry: tally
attrs: {extra: 0}
reference: tally.py
tensors:
  parts:
    - {dtype: int32, shape: [2, 3], init: [1, 2, 3, 4, 5, 6]}
    - {dtype: int32, shape: [], init: 7}
    - {dtype: int32, shape: [2], init: [8, 9]}
  total: {dtype: int32, shape: [1], init: 5000, output: true}
  sizes: {dtype: int32, shape: [4], output: true}
---
test:
  name: a kernel that reads past the end of a list is told so
  status: failed
  diagnostics: [{code: bad-parameter, at: [describe], says: no tensor 1 in a list of 1}]
kernel: probes
entry: tally
attrs: {extra: 1}
tensors:
  parts: [{dtype: int32, shape: [2], init: ones}]
  total: {dtype: int32, shape: [1], init: zeros, output: true}
  sizes: {dtype: int32, shape: [4], output: true}
---
test: {name: the example project handles a length of 1}
kernel: ../../../kernels/scale_add
attrs: {alpha: -2}
tensors:
  x: {dtype: half, shape: [1], init: random}
  y: {dtype: half, shape: [1], init: random}
  z: {dtype: half, shape: [1], formula: y - 2 * x}
---
test: {name: the example project handles a length of 8193}
kernel: ../../../kernels/scale_add
attrs: {alpha: -2}
tensors:
  x: {dtype: half, shape: [8193], init: random}
  y: {dtype: half, shape: [8193], init: random}
  z: {dtype: half, shape: [8193], formula: y - 2 * x}
---
test: {name: the example project handles a length of 1000003}
kernel: ../../../kernels/scale_add
attrs: {alpha: -2}
tensors:
  x: {dtype: half, shape: [1000003], init: random}
  y: {dtype: half, shape: [1000003], init: random}
  z: {dtype: half, shape: [1000003], formula: y - 2 * x}
---
test:
  name: the 310B reports one core, and its UB without the API's part
  prints: ["1 vector and 1 cube cores, UB 253952"]
kernel: probes
entry: probe
chip: 310B1
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a key without a branch is refused, and named
  status: invalid
  diagnostics: [{code: invalid-input, says: "tiling key 3: probe has TILING_KEY_IS only for 0, 7"}]
kernel: probes
entry: probe
tiling_key: 3
tensors: {x: {dtype: half, shape: [2], init: ones, formula: 2}}
