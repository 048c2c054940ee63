test:
  name: the cube core reads L1 while the vector cores write it
  status: failed
  diagnostics:
    - {code: race, at: [bring], says: no cross-core flag}
chip: 950PR_9589
kernel: calls.cpp
entry: through_ub
block_dim: 1
args: {fault: 1}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], output: true}
---
test:
  name: a cross-core wait holds only its pipe
  status: failed
  diagnostics:
    - {code: race, at: [give, take], says: no cross-core flag}
chip: 950PR_9589
kernel: calls.cpp
entry: through_ub
block_dim: 1
args: {fault: 2}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], output: true}
---
test:
  name: a flag of mode 4 speaks for one vector core
  status: failed
  diagnostics:
    - {code: race, at: [bring], says: no cross-core flag}
chip: 950PR_9589
kernel: calls.cpp
entry: through_ub
block_dim: 1
args: {fault: 3}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], output: true}
---
test:
  name: loads, copies and results that the 950 skips
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "fractals must move from GM to L1"}
    - {code: bad-parameter, says: "to transpose, mStep"}
    - {code: bad-parameter, says: "dst must be in L0B"}
    - {code: bad-parameter, says: "dst must be in L1"}
    - {code: bad-parameter, says: "dValue with enableSmallC0"}
    - {code: bad-parameter, says: "must go from GM to L1"}
    - {code: bad-parameter, says: "each of mStep and kStep"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: 0}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], init: zeros, output: true}
---
test:
  name: loads that the 950 reads in a way of its own
  diagnostics:
    - {code: bad-parameter, says: "dstStride must leave room"}
    - {code: bad-parameter, says: "is multiplied by srcStride"}
    - {code: bad-parameter, says: "have no addrMode"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: 1}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], init: zeros, output: true}
---
test:
  name: a column-major result with no stride between rows, and a flag on a missing pipe
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "srcNzC0Stride"}
    - {code: bad-parameter, says: "a pipe of the other kind of core"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: 2}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], init: zeros, output: true}
---
test:
  name: a result in the UB of a core that is not there
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "isToUB"}
    - {code: bad-parameter, says: "starts both"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: 3}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], init: zeros, output: true}
---
test:
  name: MmadMx on half
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "both matrices must have the type"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: 4}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], init: zeros, output: true}
---
test:
  name: the 950 has no sparse product
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "does not build"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: 5}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], init: zeros, output: true}
---
test:
  name: a flag of mode 4 beyond the second vector core
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "in mode 4"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: 6}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], init: zeros, output: true}
---
test:
  name: the 950 has no cross-core mode 3
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "0, 1, 2 or 4"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: 7}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], init: zeros, output: true}
---
test:
  name: an MX product without its scales
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "SetTensorScaleA"}
chip: 950PR_9589
kernel: object.cpp
entry: scaled
block_dim: 1
args: {gives_scales: false}
tensors:
  a: {dtype: fp4_e2m1, shape: [80, 320], init: random}
  a_scales: {dtype: fp8_e8m0, shape: [80, 10], init: random}
  b: {dtype: fp4_e1m2, shape: [96, 320], init: random}
  b_scales: {dtype: fp8_e8m0, shape: [96, 10], init: random}
  c: {dtype: float, shape: [80, 96], output: true}
---
test:
  name: MmadMx with a short k
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "multiple of 64"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: 8}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], init: zeros, output: true}
---
test:
  name: an odd number of rows for two UBs
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "dualDstCtl must be 0"}
chip: 950PR_9589
kernel: calls.cpp
entry: through_ub
block_dim: 1
args: {fault: 4}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], output: true}
---
test:
  name: a scaled result for two UBs
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "with no quantPre"}
chip: 950PR_9589
kernel: calls.cpp
entry: through_ub
block_dim: 1
args: {fault: 5}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], output: true}
---
test:
  name: rows in UB that end inside a block
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: warning, says: "a row or column in UB"}
    - {code: uninit-reaches-gm}
chip: 950PR_9589
kernel: calls.cpp
entry: through_ub
block_dim: 1
args: {fault: 6}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  b: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], output: true}
---
test:
  name: a unit flag on a column-major result with spaced rows
  status: failed
  diagnostics:
    - {code: bad-parameter, says: "unitFlag with a srcNzC0Stride"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: 9}
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], init: zeros, output: true}
---
test:
  name: the 950 ignores preReluMode
  diagnostics:
    - {code: bad-parameter, severity: warning, says: "are ignored"}
chip: 950PR_9589
kernel: calls.cpp
entry: breaks
block_dim: 1
args: {rule: -1}
params: {gives: with_itself}
reference: calls.py
tensors:
  a: {dtype: half, shape: [64, 64], init: random}
  c: {dtype: float, shape: [64, 64], output: true, atol: 1e-4}
---
test:
  name: MX scales that are not given as they are declared
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, says: "even number of scales"}
    - {code: bad-parameter, severity: warning, says: "SCALE_ISTRANS"}
    - {code: bad-parameter, severity: warning, says: "scales in NZ"}
chip: 950PR_9589
kernel: object.cpp
entry: misdeclared_scales
block_dim: 1
tensors:
  x: {dtype: uint8, shape: [64, 128], init: 60}
  c: {dtype: float, shape: [64, 64], output: true}
