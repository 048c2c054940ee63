test:
  name: functions of a float from -1 to 1
  diagnostics:
    - {code: bad-parameter, severity: warning, says: "Acosh: each element"}
kernel: math.cpp
entry: unary_float
auto_sync: false
reference: math_reference.py
params: {outputs: exact fine coarse}
args: {n: 1003}
tensors:
  x: {dtype: float, shape: [1003], init: random}
  exact: {dtype: float, shape: [8, 1003], output: true, rtol: 0, atol: 0}
  fine: {dtype: float, shape: [16, 1003], output: true, rtol: 1e-6, atol: 1e-37}
  coarse: {dtype: float, shape: [8, 1003], output: true, rtol: 4e-6, atol: 4e-6}
---
test:
  name: functions of a float from -20 to 20
  diagnostics:
    - {code: bad-parameter, severity: warning, says: "Asin: each element"}
    - {code: bad-parameter, severity: warning, says: "Acos: each element"}
    - {code: bad-parameter, severity: warning, says: "Acosh: each element"}
    - {code: bad-parameter, severity: warning, says: "Atanh: each element"}
kernel: math.cpp
entry: unary_float
auto_sync: false
reference: math_reference.py
params: {outputs: exact fine coarse}
args: {n: 1003}
tensors:
  x: {dtype: float, shape: [1003], init: random, range: [-20, 20]}
  exact: {dtype: float, shape: [8, 1003], output: true, rtol: 0, atol: 0}
  fine: {dtype: float, shape: [16, 1003], output: true, rtol: 1e-6, atol: 1e-37}
  coarse: {dtype: float, shape: [8, 1003], output: true, rtol: 4e-6, atol: 4e-6}
---
test:
  name: functions of a float at special values
  diagnostics:
    - {code: bad-parameter, severity: warning, says: "Asin: each element"}
    - {code: bad-parameter, severity: warning, says: "Acos: each element"}
    - {code: bad-parameter, severity: warning, says: "Acosh: each element"}
    - {code: bad-parameter, severity: warning, says: "Atanh: each element"}
    - {code: bad-parameter, severity: warning, says: "Asinh: each element"}
kernel: math.cpp
entry: unary_float
auto_sync: false
reference: math_reference.py
params: {outputs: exact fine coarse}
args: {n: 28}
tensors:
  x:
    dtype: float
    shape: [28]
    init: [0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 2, -3, 8, 0.25, 0.001, -0.001, 88, -100, 65504, -65504, .inf, -.inf, .nan, 0.999, 1.001, 6e-8, 1e-30, -1e-30, 1e30, 3e38]
  exact: {dtype: float, shape: [8, 28], output: true, rtol: 0, atol: 0}
  fine: {dtype: float, shape: [16, 28], output: true, rtol: 1e-6, atol: 1e-37}
  coarse: {dtype: float, shape: [8, 28], output: true, rtol: 4e-6, atol: 4e-6}
---
test: {name: angles in float over the documented range}
kernel: math.cpp
entry: angles_float
auto_sync: false
reference: math_reference.py
params: {outputs: sin_cos_tan}
args: {n: 2001}
tensors:
  x: {dtype: float, shape: [2001], init: random, range: [-65504, 65504]}
  sin_cos_tan: {dtype: float, shape: [3, 2001], output: true, rtol: 1e-6, atol: 1e-9}
---
test: {name: functions of two float values at random}
kernel: math.cpp
entry: binary_float
auto_sync: false
reference: math_reference.py
params: {outputs: powers remainders gated}
args: {n: 1003}
tensors:
  a: {dtype: float, shape: [1003], init: random, range: [0, 50]}
  b: {dtype: float, shape: [1003], init: random, range: [-12, 12]}
  powers: {dtype: float, shape: [3, 1003], output: true, rtol: 4e-7, atol: 1e-37}
  remainders: {dtype: float, shape: [1, 1003], output: true, rtol: 0, atol: 0}
  gated: {dtype: float, shape: [4, 1003], output: true, rtol: 4e-6, atol: 4e-6}
---
test: {name: functions of two float values at special values}
kernel: math.cpp
entry: binary_float
auto_sync: false
reference: math_reference.py
params: {outputs: powers remainders gated}
args: {n: 22}
tensors:
  a: {dtype: float, shape: [22],
      init: [2, 3, -2, -2, -2, 0, 0, 0, 1, -1, -1, .inf, -.inf, -.inf, .nan, 0.5, 0.5, 7, 1.0001, 60000, -7.5, 5]}
  b: {dtype: float, shape: [22],
      init: [4, 3, 3, 2, 0.5, 0, -1, 2, .nan, .inf, 3, -1, 3, 0.5, 0, .inf, -.inf, 0, 50000, 0.001, 2, -.inf]}
  powers: {dtype: float, shape: [3, 22], output: true, rtol: 4e-7, atol: 1e-37}
  remainders: {dtype: float, shape: [1, 22], output: true, rtol: 0, atol: 0}
  gated: {dtype: float, shape: [4, 22], output: true, rtol: 4e-6, atol: 4e-6}
---
test:
  name: functions of a half from -20 to 20
  diagnostics:
    - {code: bad-parameter, severity: warning, says: "Asin: each element"}
    - {code: bad-parameter, severity: warning, says: "Acos: each element"}
    - {code: bad-parameter, severity: warning, says: "Acosh: each element"}
    - {code: bad-parameter, severity: warning, says: "Atanh: each element"}
kernel: math.cpp
entry: unary_half
auto_sync: false
reference: math_reference.py
params: {outputs: exact fine coarse}
args: {n: 1003}
tensors:
  x: {dtype: half, shape: [1003], init: random, range: [-20, 20]}
  exact: {dtype: half, shape: [8, 1003], output: true, rtol: 0, atol: 0}
  fine: {dtype: half, shape: [16, 1003], output: true, rtol: 1e-3, atol: 2e-7}
  coarse: {dtype: half, shape: [8, 1003], output: true, rtol: 2e-3, atol: 2e-4}
---
test:
  name: functions of a half at special values
  diagnostics:
    - {code: bad-parameter, severity: warning, says: "Asin: each element"}
    - {code: bad-parameter, severity: warning, says: "Acos: each element"}
    - {code: bad-parameter, severity: warning, says: "Acosh: each element"}
    - {code: bad-parameter, severity: warning, says: "Atanh: each element"}
kernel: math.cpp
entry: unary_half
auto_sync: false
reference: math_reference.py
params: {outputs: exact fine coarse}
args: {n: 24}
tensors:
  x:
    dtype: half
    shape: [24]
    init: [0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 2, -3, 8, 0.25, 0.001, -0.001, 88, -100, 65504, -65504, .inf, -.inf, .nan, 0.999, 1.001, 6e-8]
  exact: {dtype: half, shape: [8, 24], output: true, rtol: 0, atol: 0}
  fine: {dtype: half, shape: [16, 24], output: true, rtol: 1e-3, atol: 2e-7}
  coarse: {dtype: half, shape: [8, 24], output: true, rtol: 2e-3, atol: 2e-4}
---
test: {name: angles in half over the documented range}
kernel: math.cpp
entry: angles_half
auto_sync: false
reference: math_reference.py
params: {outputs: sin_cos_tan}
args: {n: 2001}
tensors:
  x: {dtype: half, shape: [2001], init: random, range: [-65504, 65504]}
  sin_cos_tan: {dtype: half, shape: [3, 2001], output: true, rtol: 1e-3, atol: 2e-7}
---
test: {name: functions of two half values at random}
kernel: math.cpp
entry: binary_half
auto_sync: false
reference: math_reference.py
params: {outputs: powers remainders gated}
args: {n: 1003}
tensors:
  a: {dtype: half, shape: [1003], init: random, range: [0, 50]}
  b: {dtype: half, shape: [1003], init: random, range: [-12, 12]}
  powers: {dtype: half, shape: [3, 1003], output: true, rtol: 1e-3, atol: 2e-7}
  remainders: {dtype: half, shape: [1, 1003], output: true, rtol: 0, atol: 0}
  gated: {dtype: half, shape: [4, 1003], output: true, rtol: 2e-3, atol: 2e-4}
---
test: {name: functions of two half values at special values}
kernel: math.cpp
entry: binary_half
auto_sync: false
reference: math_reference.py
params: {outputs: powers remainders gated}
args: {n: 22}
tensors:
  a: {dtype: half, shape: [22],
      init: [2, 3, -2, -2, -2, 0, 0, 0, 1, -1, -1, .inf, -.inf, -.inf, .nan, 0.5, 0.5, 7, 1.0001, 60000, -7.5, 5]}
  b: {dtype: half, shape: [22],
      init: [4, 3, 3, 2, 0.5, 0, -1, 2, .nan, .inf, 3, -1, 3, 0.5, 0, .inf, -.inf, 0, 50000, 0.001, 2, -.inf]}
  powers: {dtype: half, shape: [3, 22], output: true, rtol: 1e-3, atol: 2e-7}
  remainders: {dtype: half, shape: [1, 22], output: true, rtol: 0, atol: 0}
  gated: {dtype: half, shape: [4, 22], output: true, rtol: 2e-3, atol: 2e-4}
---
test: {name: powers of integers wrap around}
kernel: math.cpp
entry: integer_power
auto_sync: false
reference: math_reference.py
params: {outputs: whole_powers}
args: {n: 301}
tensors:
  a: {dtype: int32, shape: [301], init: random, range: [-4, 9]}
  b: {dtype: int32, shape: [301], init: random, range: [-3, 40]}
  whole_powers: {dtype: int32, shape: [3, 301], output: true}
---
test: {name: exclusive or and its sum}
kernel: math.cpp
entry: exclusive_or
auto_sync: false
reference: math_reference.py
params: {outputs: bits total}
args: {n: 1500}
tensors:
  a: {dtype: int16, shape: [1500], init: random}
  b: {dtype: int16, shape: [1500], init: random}
  bits: {dtype: int16, shape: [1500], output: true}
  total: {dtype: int16, shape: [1], output: true}
---
test: {name: Sigmoid and Tanh work when UB is full}
kernel: math.cpp
entry: crowded
auto_sync: false
tensors:
  x: {dtype: float, shape: [200], init: random, range: [-9, 9]}
  sigmoids: {dtype: float, shape: [200], formula: sigmoid(x), rtol: 1e-6, atol: 0}
  tangents: {dtype: float, shape: [200], formula: tanh(x), rtol: 1e-6, atol: 3e-7}
---
test: {name: scratch space ends where an operand starts}
kernel: math.cpp
entry: shared_buffer
tensors:
  x: {dtype: float, shape: [2000], init: random}
  z: {dtype: float, shape: [2000], formula: cos(x)}
---
test: {name: functions of each element work in slots of less than a repeat}
kernel: math.cpp
entry: short_scratch
tensors:
  x: {dtype: float, shape: [200], init: random}
  h: {dtype: half, shape: [200], init: random}
  sines: {dtype: float, shape: [200], formula: sin(x)}
  cosines: {dtype: half, shape: [200], formula: cos(h)}
  angles: {dtype: float, shape: [200], formula: atan(x)}
---
test: {name: the last few blocks of UB serve as scratch space}
kernel: math.cpp
entry: short_stack
tensors:
  x: {dtype: float, shape: [200], init: random}
  z: {dtype: float, shape: [200], formula: sin(x)}
---
test: {name: Power makes do with the last kilobyte of UB}
kernel: math.cpp
entry: power_in_short_stack
tensors:
  x: {dtype: float, shape: [200], init: random, range: [-4, 4]}
  z: {dtype: float, shape: [200], formula: x * x * x}
---
test: {name: a call leaves a full mask in normal mode}
kernel: math.cpp
entry: mask_afterwards
tensors:
  x: {dtype: float, shape: [128], init: random}
  z: {dtype: float, shape: [128], formula: x + 1}
---
test:
  name: a type that the chip lacks is refused
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [type], says: not support Sin for int32_t}
kernel: math.cpp
entry: misuse
args: {which: 0}
---
test:
  name: Silu cannot work in place
  status: failed
  diagnostics:
    - {code: operand-overlap, at: [in_place], says: Silu}
kernel: math.cpp
entry: misuse
args: {which: 1}
---
test:
  name: a call without room says how much it needs
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [no_room], says: Erf with less than}
kernel: math.cpp
entry: misuse
args: {which: 2}
