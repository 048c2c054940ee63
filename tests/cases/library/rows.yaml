test: {name: reductions of many short rows of floats}
kernel: rows.cpp
entry: reductions_float
auto_sync: false
reference: rows_reference.py
params: {call: reductions, M: 300, N: 13}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: float, shape: [$M, $N], init: random, range: [0.8, 1.2]}
  y: {dtype: float, shape: [$M, $N], init: random, range: [0.8, 1.2]}
  out: {dtype: float, shape: ["$(7 * M + 5 * N)"], output: true, rtol: 2e-5, atol: 2e-5}
---
test: {name: reductions of long rows of floats}
kernel: rows.cpp
entry: reductions_float
auto_sync: false
reference: rows_reference.py
params: {call: reductions, M: 3, N: 2101}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: float, shape: [$M, $N], init: random, range: [0.9, 1.1]}
  y: {dtype: float, shape: [$M, $N], init: random, range: [0.9, 1.1]}
  out: {dtype: float, shape: ["$(7 * M + 5 * N)"], output: true, rtol: 2e-5, atol: 2e-5}
---
test: {name: reductions of halves}
kernel: rows.cpp
entry: reductions_half
auto_sync: false
reference: rows_reference.py
params: {call: reductions, M: 37, N: 203}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: half, shape: ["$(4 * M + 2 * N)"], output: true, rtol: 2e-3, atol: 2e-3}
---
test: {name: any and all of bytes}
kernel: rows.cpp
entry: truth
auto_sync: false
reference: rows_reference.py
params: {call: truth, M: 40, N: 3}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: uint8, shape: [$M, $N], init: random, range: [0, 1]}
  y: {dtype: uint8, shape: [$M, $N], init: random, range: [0, 1]}
  out: {dtype: uint8, shape: ["$(2 * M + 2 * N)"], output: true, atol: 0}
---
test: {name: any and all down the columns}
kernel: rows.cpp
entry: truth
auto_sync: false
reference: rows_reference.py
params: {call: truth, M: 2, N: 101}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: uint8, shape: [$M, $N], init: random, range: [0, 1]}
  y: {dtype: uint8, shape: [$M, $N], init: random, range: [0, 1]}
  out: {dtype: uint8, shape: ["$(2 * M + 2 * N)"], output: true, atol: 0}
---
test: {name: running sums of floats in less scratch space than the chip needs}
suppress: [{code: bad-parameter}]
kernel: rows.cpp
entry: running_sums_float
auto_sync: false
reference: rows_reference.py
params: {call: running_sums, M: 5, N: 403}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: float, shape: ["$(2 * M * N + N)"], output: true, atol: 1e-4}
---
test: {name: running sums of halves}
kernel: rows.cpp
entry: running_sums_half
auto_sync: false
reference: rows_reference.py
params: {call: running_sums, M: 5, N: 48}
args: {m: $M, n: $N, scratch: 4608}
tensors:
  x: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: half, shape: ["$(2 * M * N + N)"], output: true, rtol: 2e-3, atol: 2e-3}
---
test: {name: softmax of padded rows that are cut into strips}
kernel: rows.cpp
entry: softmaxes_float
auto_sync: false
reference: rows_reference.py
params: {call: softmaxes, M: 3, N: 701}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: float, shape: ["$(7 * M * N + 11 * M)"], output: true, rtol: 2e-5, atol: 1e-5}
---
test: {name: softmax of bands of floats}
kernel: rows.cpp
entry: softmaxes_float
auto_sync: false
reference: rows_reference.py
params: {call: softmaxes, M: 45, N: 136}
args: {m: $M, n: $N, scratch: 32768}
tensors:
  x: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: float, shape: ["$(7 * M * N + 11 * M)"], output: true, rtol: 2e-5, atol: 1e-5}
---
test: {name: softmax of halves}
kernel: rows.cpp
entry: softmaxes_half
auto_sync: false
reference: rows_reference.py
params: {call: softmaxes, M: 21, N: 144}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: half, shape: ["$(7 * M * N + 11 * M)"], output: true, rtol: 2e-3, atol: 2e-6}
---
test:
  name: softmax on a chip without Brcb
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [flash], says: for the 310B}
    - {code: bad-parameter, severity: warning, at: [log], says: for the 310B}
    - {code: bad-parameter, severity: warning, at: [adjust], says: for the 310B}
kernel: rows.cpp
entry: softmaxes_half
auto_sync: false
chip: 310B1
reference: rows_reference.py
params: {call: softmaxes, M: 21, N: 40}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: half, shape: ["$(7 * M * N + 11 * M)"], output: true, rtol: 2e-3, atol: 2e-6}
---
test: {name: softmax in NZ}
kernel: rows.cpp
entry: softmax_in_nz
auto_sync: false
reference: rows_reference.py
params: {call: softmax_in_nz, M: 32, N: 48}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: half, shape: ["$(M * N + M)"], output: true, rtol: 2e-3, atol: 2e-6}
---
test: {name: the shifted softmax continues a row}
kernel: rows.cpp
entry: shifted_softmax
auto_sync: false
reference: rows_reference.py
params: {call: shifted_softmax, M: 8, N: 704}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: half, shape: ["$(M * N + 4 * M)"], output: true, rtol: 1e-3, atol: 2e-6}
---
test: {name: norms of padded rows that are cut into strips}
kernel: rows.cpp
entry: norms_float
auto_sync: false
reference: rows_reference.py
params: {call: norms, M: 6, N: 701}
args: {m: $M, n: $N, scratch: 5632}
tensors:
  x: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: float, shape: ["$(10 * M * N + 6 * M + 4 * N + 12)"], output: true, rtol: 2e-5, atol: 2e-5}
---
test: {name: norms of bands of floats}
kernel: rows.cpp
entry: norms_float
auto_sync: false
reference: rows_reference.py
params: {call: norms, M: 36, N: 72}
args: {m: $M, n: $N, scratch: 16384}
tensors:
  x: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: float, shape: ["$(10 * M * N + 6 * M + 4 * N + 12)"], output: true, rtol: 2e-5, atol: 2e-5}
---
test: {name: norms of halves}
kernel: rows.cpp
entry: norms_half
auto_sync: false
reference: rows_reference.py
params: {call: norms, M: 18, N: 100}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: half, shape: ["$(10 * M * N + 6 * M + 4 * N + 12)"], output: true, rtol: 2e-3, atol: 8e-3}
---
test: {name: running moments of floats}
kernel: rows.cpp
entry: welford_float
auto_sync: false
reference: rows_reference.py
params: {call: welford, M: 5, N: 400}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: float, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: float, shape: ["$(6)"], output: true, rtol: 2e-5, atol: 2e-5}
---
test: {name: running moments of halves}
kernel: rows.cpp
entry: welford_half
auto_sync: false
reference: rows_reference.py
params: {call: welford, M: 5, N: 48}
args: {m: $M, n: $N, scratch: 3072}
tensors:
  x: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  y: {dtype: half, shape: [$M, $N], init: random, range: [-2, 2]}
  out: {dtype: half, shape: ["$(6)"], output: true, rtol: 2e-3, atol: 2e-3}
