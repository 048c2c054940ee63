test:
  name: an operator in a library is built from only the files that its tiling needs
  # The key is float16 (1), level 10 (position 4) above 8 bits, and high above 12: 1 + 1024 + 4096.
  prints: [key 5121, "picked width 2, level 10, high 1, number 20"]
kernel: library/family/pick
attrs: {level: 10}
tensors: {x: {dtype: half, shape: [8], init: ones}}
---
test:
  name: an operator finds its tiling function, its strategies and a shared header elsewhere in its library
  prints: ["answer 42, tiling 7"]
kernel: library/family/borrow
chip: ascend950
tensors: {x: {dtype: float, shape: [8], init: ones}}
---
test:
  name: tiling_key picks another instance of the template
  prints: ["picked width 4, level 3, high 0"]
kernel: library/family/pick
attrs: {level: 10}
tiling_key: 512
tensors: {x: {dtype: half, shape: [8], init: ones}}
---
test:
  name: host_sources adds code from outside the project
  prints: [number 41]
kernel: library/family/pick
attrs: {level: 1}
host_sources: [outside/outside.cpp]
tensors: {x: {dtype: half, shape: [8], init: ones}}
---
test:
  name: template arguments that no selection lists fail the tiling
  status: failed
  diagnostics: [{code: tiling-failed, at: [key], says: "T = 0, LEVEL = 10, HIGH = 1"}]
kernel: library/family/pick
attrs: {level: 10}
tensors: {x: {dtype: float, shape: [8], init: ones}}
---
test:
  name: a template argument that is not declared fails the tiling
  status: failed
  diagnostics: [{code: tiling-failed, at: [key], says: "LEVEL = 4"}]
kernel: library/family/pick
attrs: {level: 4}
tensors: {x: {dtype: half, shape: [8], init: ones}}
---
test:
  name: the libraries' error macros explain a failed tiling
  status: failed
  diagnostics: [{code: tiling-failed, at: [limit], says: "the value of level is 101; expected at most 100"}]
kernel: library/family/pick
attrs: {level: 101}
tensors: {x: {dtype: half, shape: [8], init: ones}}
---
test:
  name: undeclared attributes go by position, GenTiling has a stand-in, and host code sees part of a selection
  prints: ["fits, 0.5 BNSD", way 2]
kernel: library/family/blocks
attrs: [4096, 0.5, BNSD]
tensors: {x: {dtype: half, shape: [8], init: ones}}
