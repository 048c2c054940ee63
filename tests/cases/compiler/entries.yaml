test: {name: an entry made by a macro is found and one under if 0 is not}
kernel: entries.cpp
entry: pasted_seven
tensors: {out: {dtype: float, shape: [1], output: true, formula: 7}}
---
test: {name: an entry may be named like a function of the C library, summary: {/launches/0/kernel: tanh}}
kernel: entries.cpp
entry: tanh
tensors: {out: {dtype: float, shape: [1], output: true, formula: 2}}
---
test: {name: an entry may have the bracket attribute and an unnamed parameter}
kernel: entries.cpp
entry: bracketed
args: {parameter2: 0}
tensors: {out: {dtype: float, shape: [1], output: true, formula: 3}}
---
test: {name: a template entry takes macros and constants of its namespace as arguments}
kernel: entries.cpp
entry: scaled<DTYPE_OUT, kFour>
tensors: {out: {dtype: float, shape: [2], output: true, formula: 4}}
---
test:
  name: a template entry without arguments shows its signature
  status: invalid
  diagnostics: [{code: invalid-input, says: "template <typename T, int N>", hint: "scaled<...>"}]
kernel: entries.cpp
entry: scaled
tensors: {out: {dtype: float, shape: [2], output: true}}
---
test: {name: by-value parameters keep the compiler's layout}
kernel: entries.cpp
entry: by_value
args:
  s: {small: 200, large: -5000000000, grid: [[1, 2], [3.5, 4]], inner: {mode: Down}, low: 5, high: 300}
  scale: 0.25
  flag: true
reference: entries.py
tensors: {out: {dtype: float, shape: [8], output: true}}
---
test: {name: a dependent queue needs no template keyword}
kernel: entries.cpp
entry: dependent
tensors: {out: {dtype: float, shape: [1], output: true, formula: 64}}
---
test: {name: globals are constructed afresh for each block on each core}
kernel: entries.cpp
entry: globals
block_dim: 100
defines: {DTYPE_OUT: float}
tensors: {out: {dtype: int32, shape: [1600], output: true, formula: 2}}
---
test: {name: a path without a return is no fault while it is not taken}
kernel: entries.cpp
entry: may_not_return
args: {x: 5}
defines: {DTYPE_OUT: float}
tensors: {out: {dtype: int32, shape: [1], output: true, formula: 1}}
---
test:
  name: a function that ends without its value stops the kernel
  status: failed
  diagnostics: [{code: kernel-assert, at: [sign], says: reached its end}]
kernel: entries.cpp
entry: may_not_return
args: {x: 0}
defines: {DTYPE_OUT: float}
tensors: {out: {dtype: int32, shape: [1], output: true}}
---
test:
  name: a misspelt entry gets the nearest name
  status: invalid
  diagnostics: [{code: invalid-input, hint: bracketed}]
kernel: entries.cpp
entry: braketed
tensors: {out: {dtype: float, shape: [1], output: true}}
---
test:
  name: several entries need a choice
  status: invalid
  diagnostics: [{code: invalid-input, says: "pasted_seven, tanh"}]
kernel: entries.cpp
tensors: {out: {dtype: float, shape: [1], output: true}}
