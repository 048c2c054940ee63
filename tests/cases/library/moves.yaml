test: {name: broadcasts of float}
kernel: moves.cpp
entry: broadcasts_float
auto_sync: false
reference: moves_reference.py
params: {call: broadcasts}
tensors:
  x: {dtype: float, shape: [288], init: random}
  out: {dtype: float, shape: [16008], output: true, rtol: 0, atol: 0}
---
test: {name: broadcasts of half}
kernel: moves.cpp
entry: broadcasts_half
auto_sync: false
reference: moves_reference.py
params: {call: broadcasts}
tensors:
  x: {dtype: half, shape: [288], init: random}
  out: {dtype: half, shape: [16008], output: true, rtol: 0, atol: 0}
---
test: {name: broadcasts of int8}
kernel: moves.cpp
entry: broadcasts_int8
auto_sync: false
reference: moves_reference.py
params: {call: broadcasts}
tensors:
  x: {dtype: int8, shape: [288], init: random}
  out: {dtype: int8, shape: [16008], output: true, rtol: 0, atol: 0}
---
test: {name: a broadcast works when UB is full}
kernel: moves.cpp
entry: crowded_broadcast
auto_sync: false
tensors:
  x: {dtype: float, shape: [5, 1], init: random}
  z: {dtype: float, shape: [5, 72], formula: x}
---
test: {name: arithmetic progressions}
kernel: moves.cpp
entry: progressions
auto_sync: false
tensors:
  halves: {dtype: half, shape: [3001], formula: i / 4 - 512, rtol: 0, atol: 0}
  floats: {dtype: float, shape: [77], formula: i + 2.5, rtol: 0, atol: 0}
  wholes: {dtype: int32, shape: [3001], formula: 700001 * i - 1000000000}
---
test: {name: a short progression goes through the scalar unit}
kernel: moves.cpp
entry: short_progressions
auto_sync: false
tensors:
  z: {dtype: int32, shape: [48], formula: "i < 40 ? i : 40"}
---
test: {name: filling global memory}
kernel: moves.cpp
entry: fills
auto_sync: false
tensors:
  z: {dtype: float, shape: [20001], formula: "i >= 10000 ? 1 : 2 * (i >= 5 && i < 8)"}
---
test: {name: masks of bytes and bits on float}
kernel: moves.cpp
entry: filters_float
auto_sync: false
reference: moves_reference.py
params: {call: filters}
tensors:
  x: {dtype: float, shape: [1040], init: random}
  mask: {dtype: uint8, shape: [4480], init: random, range: [0, 1]}
  out: {dtype: float, shape: [7280], output: true, rtol: 0, atol: 0}
---
test:
  name: quantising float rounds as halves do
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [last_row], says: a multiple of scaleCount}
    - {code: bad-parameter, severity: warning, at: [last_offsets], says: a multiple of scaleCount}
kernel: moves.cpp
entry: quantisation_float
auto_sync: false
reference: moves_reference.py
params: {call: quantisation}
tensors:
  x: {dtype: float, shape: [2048], init: random, range: [-10, 10]}
  out: {dtype: int8, shape: [6000], output: true}
---
test: {name: sorting float keeps the order of equal scores}
kernel: moves.cpp
entry: sorting_float
auto_sync: false
reference: moves_reference.py
params: {call: sorting}
tensors:
  x: {dtype: float, shape: [672], init: random, range: [1000, 1000.01]}
  values: {dtype: float, shape: [881], output: true, rtol: 0, atol: 0}
  indices: {dtype: int32, shape: [882], output: true}
---
test: {name: padding and transposing float}
kernel: moves.cpp
entry: reshaping_float
auto_sync: false
reference: moves_reference.py
params: {call: reshaping}
tensors:
  x: {dtype: float, shape: [8192], init: random}
  out: {dtype: float, shape: [38469], output: true, rtol: 0, atol: 0}
---
test: {name: masks of bytes and bits on half}
kernel: moves.cpp
entry: filters_half
auto_sync: false
reference: moves_reference.py
params: {call: filters}
tensors:
  x: {dtype: half, shape: [1040], init: random}
  mask: {dtype: uint8, shape: [4480], init: random, range: [0, 1]}
  out: {dtype: half, shape: [7280], output: true, rtol: 0, atol: 0}
---
test:
  name: quantising half rounds as halves do
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [last_row], says: a multiple of scaleCount}
    - {code: bad-parameter, severity: warning, at: [last_offsets], says: a multiple of scaleCount}
kernel: moves.cpp
entry: quantisation_half
auto_sync: false
reference: moves_reference.py
params: {call: quantisation}
tensors:
  x: {dtype: half, shape: [2048], init: random, range: [-10, 10]}
  out: {dtype: int8, shape: [6000], output: true}
---
test: {name: sorting half keeps the order of equal scores}
kernel: moves.cpp
entry: sorting_half
auto_sync: false
reference: moves_reference.py
params: {call: sorting}
tensors:
  x: {dtype: half, shape: [672], init: random, range: [1000, 1100]}
  values: {dtype: half, shape: [881], output: true, rtol: 0, atol: 0}
  indices: {dtype: int32, shape: [882], output: true}
---
test: {name: padding and transposing half}
kernel: moves.cpp
entry: reshaping_half
auto_sync: false
reference: moves_reference.py
params: {call: reshaping}
tensors:
  x: {dtype: half, shape: [8192], init: random}
  out: {dtype: half, shape: [38469], output: true, rtol: 0, atol: 0}
---
test: {name: dequantising with each kind of scale}
kernel: moves.cpp
entry: dequantisation
auto_sync: false
reference: moves_reference.py
params: {call: dequantisation}
tensors:
  x: {dtype: int32, shape: [504], init: random}
  scales: {dtype: float, shape: [144], init: random}
  floats: {dtype: float, shape: [994], output: true}
  brains: {dtype: bfloat16, shape: [490], output: true}
  halves: {dtype: half, shape: [490], output: true}
---
test: {name: antiquantising to half}
kernel: moves.cpp
entry: antiquantisation_half
auto_sync: false
reference: moves_reference.py
params: {call: antiquantisation}
tensors:
  x: {dtype: int8, shape: [2560], init: random}
  terms: {dtype: half, shape: [512], init: random}
  out: {dtype: half, shape: [12800], output: true}
---
test: {name: antiquantising to bfloat16}
kernel: moves.cpp
entry: antiquantisation_bfloat16
auto_sync: false
reference: moves_reference.py
params: {call: antiquantisation}
tensors:
  x: {dtype: int8, shape: [2560], init: random}
  terms: {dtype: bfloat16, shape: [512], init: random}
  out: {dtype: bfloat16, shape: [12800], output: true}
---
test: {name: formats of volumes}
kernel: moves.cpp
entry: formats
auto_sync: false
reference: moves_reference.py
params: {call: formats}
tensors:
  x: {dtype: int16, shape: [684], init: random}
  out: {dtype: int16, shape: [8664], output: true}
---
test: {name: a row may be broadcast in place}
kernel: moves.cpp
entry: broadcast_in_place
auto_sync: false
tensors:
  x: {dtype: float, shape: [3, 8], init: arange}
  z: {dtype: float, shape: [3, 8], formula: x - 8 * floor(x / 8)}
