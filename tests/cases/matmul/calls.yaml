test:
  name: shapes and the bias change between products on the 910B1
kernel: calls.cpp
entry: corner
chip: 910B1
kernel_type: cube
reference: corner.py
tensors:
  a: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [32], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [3, 16, 32], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: shapes and the bias change between products on the 310B1
kernel: calls.cpp
entry: corner
chip: 310B1
reference: corner.py
tensors:
  a: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [32], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [3, 16, 32], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: shapes and the bias change between products on the 310P3
kernel: calls.cpp
entry: corner
chip: 310P3
reference: corner.py
tensors:
  a: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [32], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [3, 16, 32], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: the BasicBlock configuration
kernel: calls.cpp
entry: configured
args: {which: 0}
reference: corner.py
tensors:
  a: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [32], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [3, 16, 32], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: the SpecialMDL configuration
kernel: calls.cpp
entry: configured
args: {which: 1}
reference: corner.py
tensors:
  a: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [32], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [3, 16, 32], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: a configuration with intrinsicsCheck
kernel: calls.cpp
entry: configured
args: {which: 2}
reference: corner.py
tensors:
  a: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [32, 32], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [32], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [3, 16, 32], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: int8 results are scaled, moved and saturated
kernel: calls.cpp
entry: to_int8
reference: to_int8.py
tensors:
  a: {dtype: int8, shape: [40, 32], init: random, range: [-10, 10]}
  b: {dtype: int8, shape: [32, 64], init: random, range: [-10, 10]}
  x: {dtype: half, shape: [40, 32], init: random, range: [-10, 10]}
  y: {dtype: half, shape: [32, 64], init: random, range: [-10, 10]}
  c: {dtype: int8, shape: [40, 64], output: true}
  z: {dtype: int8, shape: [40, 64], output: true, atol: 1}
---
test:
  name: HF32 is a mode of the cube core, which its objects share
kernel: calls.cpp
entry: own_hf32
# A is 1 + 2^-13, whose last bit HF32 does not keep.
tensors:
  a: {dtype: float, shape: [256], init: 1.0001220703125}
  b: {dtype: float, shape: [256], init: ones}
  rounded: {dtype: float, shape: [256], formula: "16 * b", rtol: 0, atol: 0}
  exact: {dtype: float, shape: [256], formula: "16 * a", rtol: 0, atol: 0}
---
test:
  name: a vector core sets its cube core's HF32 mode
kernel: calls.cpp
entry: served_hf32
# A is 1 + 2^-13, whose last bit HF32 does not keep.
tensors:
  a: {dtype: float, shape: [256], init: 1.0001220703125}
  b: {dtype: float, shape: [256], init: ones}
  rounded: {dtype: float, shape: [256], formula: "16 * b", rtol: 0, atol: 0}
  exact: {dtype: float, shape: [256], formula: "16 * a", rtol: 0, atol: 0}
---
test:
  name: a cube core repeats the factor that has fewer matrices
  chips: [910B1, 310B1]
kernel: calls.cpp
entry: broadcast
reference: twice.py
tensors:
  a: {dtype: half, shape: [2, 2, 16, 16], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [2, 1, 16, 16], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [2, 2, 16, 16], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: asynchronous batches
  chips: [910B1, 950PR_9589]
kernel: calls.cpp
entry: rounds
workspace: 4096
reference: rounds.py
tensors:
  a: {dtype: half, shape: [4, 16, 16], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [4, 16, 16], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [3, 4, 16, 16], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: two vector cores share B, and take their blocks later
kernel: calls.cpp
entry: shared_b
workspace: 2048
reference: product.py
tensors:
  a: {dtype: half, shape: [32, 16], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [16, 16], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [32, 16], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: a callback's data at an address is fetched again for each product
kernel: calls.cpp
entry: paged
workspace: 64
reference: product.py
tensors:
  a: {dtype: half, shape: [16, 16], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [2, 16, 16], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [2, 16, 16], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: SetAntiQuantScalar is unsupported by name
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [scalar], says: SetAntiQuantScalar}
kernel: calls.cpp
entry: anti_quantised
chip: 310P3
args: {by_column: false}
---
test:
  name: SetAntiQuantVector is unsupported by name
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [vector], says: SetAntiQuantVector}
kernel: calls.cpp
entry: anti_quantised
chip: 310P3
args: {by_column: true}
