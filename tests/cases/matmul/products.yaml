test:
  name: half products with ragged edges, stored each way, and a note on whose time it is
  prints: ["Matmul object ran"]
kernel: products.cpp
entry: half_norm
args: {m: 70, n: 83, k: 150, base: 32, order: 0}
reference: four_ways.py
tensors:
  a: {dtype: half, shape: [10500], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [12450], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [83], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [4, 70, 83], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: whole blocks are handed over by unit flags
kernel: products.cpp
entry: half_norm
args: {m: 128, n: 192, k: 128, base: 64, order: 1}
reference: four_ways.py
tensors:
  a: {dtype: half, shape: [16384], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [24576], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [192], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [4, 128, 192], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: a single row
kernel: products.cpp
entry: half_norm
args: {m: 1, n: 33, k: 50, base: 16, order: 0}
reference: four_ways.py
tensors:
  a: {dtype: half, shape: [50], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [1650], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [33], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [4, 1, 33], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: a product of one element
kernel: products.cpp
entry: half_norm
args: {m: 1, n: 1, k: 1, base: 16, order: 0}
reference: four_ways.py
tensors:
  a: {dtype: half, shape: [1], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [1], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [1], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [4, 1, 1], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: the MDL configuration, to half
kernel: products.cpp
entry: half_mdl
args: {m: 70, n: 83, k: 150, base: 32, order: 1}
reference: four_ways.py
tensors:
  a: {dtype: half, shape: [10500], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [12450], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [83], init: random, range: [-1, 1]}
  c: {dtype: half, shape: [4, 70, 83], output: true, rtol: 2e-3, atol: 2e-3}
---
test:
  name: float products
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [left], says: should be transposed}
    - {code: bad-parameter, severity: warning, at: [right], says: should be transposed}
kernel: products.cpp
entry: float_mdl
args: {m: 53, n: 75, k: 101, base: 32, order: 0}
reference: four_ways.py
tensors:
  a: {dtype: float, shape: [5353], init: random, range: [-1, 1]}
  b: {dtype: float, shape: [7575], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [75], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [4, 53, 75], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: int8 products
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [left], says: should be transposed}
    - {code: bad-parameter, severity: warning, at: [right], says: should be transposed}
kernel: products.cpp
entry: int8_norm
args: {m: 70, n: 111, k: 150, base: 64, order: 0}
reference: four_ways.py
tensors:
  a: {dtype: int8, shape: [10500], init: random, range: [-100, 100]}
  b: {dtype: int8, shape: [16650], init: random, range: [-100, 100]}
  bias: {dtype: int32, shape: [111], init: random, range: [-100, 100]}
  c: {dtype: int32, shape: [4, 70, 111], output: true}
---
test:
  name: bfloat16 products
kernel: products.cpp
entry: bfloat_norm
args: {m: 35, n: 19, k: 77, base: 16, order: 0}
reference: four_ways.py
tensors:
  a: {dtype: bfloat16, shape: [2695], init: random, range: [-1, 1]}
  b: {dtype: bfloat16, shape: [1463], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [19], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [4, 35, 19], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: the 310P3 adds the bias in UB
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [way], says: SetLocalWorkspace}
kernel: products.cpp
entry: half_norm
args: {m: 70, n: 83, k: 150, base: 32, order: 0}
chip: 310P3
reference: four_ways.py
tensors:
  a: {dtype: half, shape: [10500], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [12450], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [83], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [4, 70, 83], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: the 910A, to half
kernel: products.cpp
entry: half_mdl
args: {m: 70, n: 83, k: 150, base: 32, order: 0}
chip: 910A
reference: four_ways.py
tensors:
  a: {dtype: half, shape: [10500], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [12450], init: random, range: [-1, 1]}
  bias: {dtype: float, shape: [83], init: random, range: [-1, 1]}
  c: {dtype: half, shape: [4, 70, 83], output: true, rtol: 2e-3, atol: 2e-3}
---
test:
  name: NZ in and out
kernel: products.cpp
entry: fractals
reference: fractals.py
tensors:
  a: {dtype: half, shape: [7, 48, 16], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [5, 112, 16], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [5, 48, 16], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: blocks one by one, a partial sum and an atomic write
  chips: [910B1, 310B1, 950PR_9589]
kernel: products.cpp
entry: twice
reference: twice.py
tensors:
  a: {dtype: half, shape: [40, 96], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [96, 48], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [40, 48], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: scales by column and for the whole
kernel: products.cpp
entry: scaled
reference: scaled.py
tensors:
  a: {dtype: int8, shape: [37, 45], init: random, range: [-20, 20]}
  b: {dtype: int8, shape: [45, 70], init: random, range: [-20, 20]}
  scales: {dtype: uint64, shape: [70], init: random, range: [1040187392, 1065353216]}
  c: {dtype: half, shape: [2, 37, 70], output: true, rtol: 2e-3, atol: 2e-3}
---
test:
  name: a constant tiling needs no TCubeTiling
kernel: products.cpp
entry: constant
reference: product.py
tensors:
  a: {dtype: half, shape: [20, 24], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [24, 40], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [20, 40], output: true, rtol: 1e-4, atol: 1e-4}
---
test:
  name: a tiling of zeros is refused
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [all], says: "0 x 0 x 0"}
kernel: products.cpp
entry: misuse
args: {base: 0, rows: 20, sparse: false}
tensors:
  a: {dtype: half, shape: [20, 24], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [24, 40], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [20, 40], output: true}
---
test:
  name: a base block beyond L0C is refused
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [all], says: L0C}
kernel: products.cpp
entry: misuse
args: {base: 192, rows: 20, sparse: false}
tensors:
  a: {dtype: half, shape: [20, 24], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [24, 40], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [20, 40], output: true}
---
test:
  name: a share beyond the matrix is out of bounds
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, at: [all]}
kernel: products.cpp
entry: misuse
args: {base: 16, rows: 20000, sparse: false}
tensors:
  a: {dtype: half, shape: [20, 24], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [24, 40], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [20, 40], output: true}
---
test:
  name: indices are refused for a B that is not sparse
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [sparse], says: SparseMatmulType}
kernel: products.cpp
entry: misuse
args: {base: 16, rows: 20, sparse: true}
tensors:
  a: {dtype: half, shape: [20, 24], init: random, range: [-1, 1]}
  b: {dtype: half, shape: [24, 40], init: random, range: [-1, 1]}
  c: {dtype: float, shape: [20, 40], output: true}
