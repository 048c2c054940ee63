test:
  name: a small Mmad adds to another with no barrier
  status: failed
  diagnostics:
    - {code: race, at: [second_sum, first_sum], says: PIPE_M}
kernel: faults.cpp
entry: small_sums
block_dim: 1
args: {k: 16, fixed: false}
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: a small Mmad adds to another, fixed
kernel: faults.cpp
entry: small_sums
block_dim: 1
args: {k: 16, fixed: true}
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: after a small but deep Mmad the missing barrier is only suspect
  diagnostics:
    - {code: race, severity: warning, at: [second_sum, first_sum], says: PIPE_M}
kernel: faults.cpp
entry: small_sums
block_dim: 1
args: {k: 160, fixed: false}
tensors:
  a: {dtype: half, shape: [16, 160], init: random}
  bt: {dtype: half, shape: [16, 160], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: unit flags order Mmad and Fixpipe both ways
kernel: faults.cpp
entry: unit_flags
block_dim: 1
args: {making: 3, reading: 3, clears: false}
params: {gives: plain}
reference: calls.py
tensors:
  a: {dtype: half, shape: [48, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [48, 16], output: true}
---
test:
  name: SetFixPipeConfig empties what a Fixpipe kept
kernel: faults.cpp
entry: unit_flags
block_dim: 1
args: {making: 3, reading: 2, clears: true}
params: {gives: plain}
reference: calls.py
tensors:
  a: {dtype: half, shape: [48, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [48, 16], output: true}
---
test:
  name: without unit flags the two pipes race
  status: failed
  diagnostics:
    - {code: race, at: [read, make], says: M_FIX}
    - {code: race, at: [make, read], says: FIX_M}
kernel: faults.cpp
entry: unit_flags
block_dim: 1
args: {making: 0, reading: 0, clears: false}
tensors:
  a: {dtype: half, shape: [48, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [48, 16], init: zeros, output: true}
---
test:
  name: what waits for a Fixpipe with a unit flag has waited for its Mmad
kernel: faults.cpp
entry: through_fixpipe
block_dim: 1
args: {rows: 32, waits: true}
params: {gives: plain}
reference: calls.py
tensors:
  a: {dtype: half, shape: [32, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [32, 16], output: true}
---
test:
  name: a Fixpipe that takes part of a result does not show that the Mmad is complete
  status: failed
  diagnostics:
    - {code: race, at: [next_factor, reads_factor], says: M_MTE1}
kernel: faults.cpp
entry: through_fixpipe
block_dim: 1
args: {rows: 16, waits: true}
tensors:
  a: {dtype: half, shape: [32, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [32, 16], output: true}
---
test:
  name: unit flags order no load that waits for neither pipe
  status: failed
  diagnostics:
    - {code: race, at: [next_factor, reads_factor], says: M_MTE1}
kernel: faults.cpp
entry: through_fixpipe
block_dim: 1
args: {rows: 32, waits: false}
tensors:
  a: {dtype: half, shape: [32, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [32, 16], output: true}
---
test:
  name: no Mmad hands its result over
  status: failed
  diagnostics:
    - {code: deadlock, at: read, says: an Mmad with unitFlag 3}
kernel: faults.cpp
entry: unit_flags
block_dim: 1
args: {making: 2, reading: 3, clears: false}
tensors:
  a: {dtype: half, shape: [48, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [48, 16], output: true}
---
test:
  name: no Fixpipe hands L0C back
  status: failed
  diagnostics:
    - {code: deadlock, at: make, says: a Fixpipe with unitFlag 3}
kernel: faults.cpp
entry: unit_flags
block_dim: 1
args: {making: 3, reading: 2, clears: false}
tensors:
  a: {dtype: half, shape: [48, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [48, 16], output: true}
---
test:
  name: rows that were never loaded reach the result
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: store_uninit}
kernel: faults.cpp
entry: padded_depth
block_dim: 1
args: {fixed: false}
tensors:
  a: {dtype: half, shape: [16, 20], init: random}
  b: {dtype: half, shape: [20, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: zeros in one factor cancel the uninitialised data in the other
kernel: faults.cpp
entry: padded_depth
block_dim: 1
args: {fixed: true}
reference: ../../../kernels/matmul/reference.py
tensors:
  a: {dtype: half, shape: [16, 20], init: random}
  b: {dtype: half, shape: [20, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: Fixpipe narrows with no quantPre
  status: failed
  diagnostics:
    - {code: bad-parameter, at: no_mode, hint: F322F16}
kernel: faults.cpp
entry: refused
block_dim: 1
args: {which: 0}
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: a factor starts within a fractal
  status: failed
  diagnostics:
    - {code: misaligned, at: within_fractal, says: "512"}
kernel: faults.cpp
entry: refused
block_dim: 1
args: {which: 1}
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: the factors are swapped
  status: failed
  diagnostics:
    - {code: bad-parameter, at: swapped, says: "its left matrix is in L0B (B2)"}
kernel: faults.cpp
entry: refused
block_dim: 1
args: {which: 2}
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: an Atlas A2 has no result of half
  status: failed
  diagnostics:
    - {code: bad-parameter, at: half_result, hint: half x half into float}
kernel: faults.cpp
entry: refused
block_dim: 1
args: {which: 3}
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: a result is larger than L0C
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: too_large, says: L0C}
kernel: faults.cpp
entry: refused
block_dim: 1
args: {which: 4}
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: LoadData cannot transpose float
  status: failed
  diagnostics:
    - {code: bad-parameter, at: wide, hint: LoadDataWithTranspose}
kernel: faults.cpp
entry: refused
block_dim: 1
args: {which: 5}
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: a cube core runs 32 tiles ahead of its vector cores
  status: failed
  diagnostics:
    - {code: flag-counter-overflow, at: [ready, take]}
kernel: faults.cpp
entry: hand_over
block_dim: 1
args: {fixed: false}
workspace: 32768
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: a cube core runs ahead of its vector cores, fixed
kernel: faults.cpp
entry: hand_over
block_dim: 1
args: {fixed: true}
workspace: 32768
params: {gives: plain}
reference: calls.py
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: a kernel of vector cores calls Mmad
  diagnostics:
    - {code: bad-parameter, severity: warning, at: lost, says: vector cores only}
kernel: faults.cpp
entry: no_cube_core
block_dim: 1
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], init: zeros}
---
test:
  name: a kernel of vector cores signals its cube core
  diagnostics:
    - {code: bad-parameter, severity: warning, at: to_nobody, says: mode 2}
kernel: faults.cpp
entry: signals_no_cube
block_dim: 1
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], init: zeros}
---
test:
  name: a mixed kernel has more blocks than the chip has groups
  diagnostics:
    - {code: bad-parameter, severity: warning, says: 24 groups}
kernel: faults.cpp
entry: idle_mixed
block_dim: 48
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  bt: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], init: zeros}
---
test:
  name: an Atlas A2 has no CO2
  status: failed
  diagnostics:
    - {code: bad-parameter, says: CO2, hint: Fixpipe}
kernel: ../../../kernels/five_stage_matmul/five_stage_matmul.cpp
block_dim: 1
args: {m: 16, n: 16, k: 16}
tensors:
  a: {dtype: half, shape: [16, 16], init: random}
  b: {dtype: half, shape: [16, 16], init: random}
  c: {dtype: float, shape: [16, 16], output: true}
---
test:
  name: a k out of range is not reported again as an overrun
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: too_deep, says: it is 5000}
kernel: faults.cpp
entry: goes_on
block_dim: 1
args: {which: 0}
tensors:
  a: {dtype: half, shape: [16, 16], init: 2}
  bt: {dtype: half, shape: [16, 16], init: 3}
  c: {dtype: float, shape: [16, 16], formula: 96}
---
test:
  name: a k out of range is harmless without rows
  diagnostics:
    - {code: bad-parameter, severity: warning, at: no_rows}
kernel: faults.cpp
entry: goes_on
block_dim: 1
args: {which: 1}
tensors:
  a: {dtype: half, shape: [16, 16], init: 2}
  bt: {dtype: half, shape: [16, 16], init: 3}
  c: {dtype: float, shape: [16, 16], formula: 96}
---
test:
  name: a bad Mmad with a unit flag is not reported again as a deadlock
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: flagged}
kernel: faults.cpp
entry: goes_on
block_dim: 1
args: {which: 2}
tensors:
  a: {dtype: half, shape: [16, 16], init: 2}
  bt: {dtype: half, shape: [16, 16], init: 3}
  c: {dtype: float, shape: [16, 16], formula: 96}
---
test:
  name: all 7 KiB of the Fixpipe buffer may be reserved
kernel: faults.cpp
entry: goes_on
block_dim: 1
args: {which: 3}
tensors:
  a: {dtype: half, shape: [16, 16], init: 2}
  bt: {dtype: half, shape: [16, 16], init: 3}
  c: {dtype: float, shape: [16, 16], formula: 96}
---
test:
  name: a result tensor that was never set starts at 0 in L0C
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [unset_made], says: has no address}
    - {code: bad-parameter, severity: warning, at: [unset_read], says: has no address}
kernel: faults.cpp
entry: unset_sum
tensors:
  a: {dtype: half, shape: [16, 16], init: 2}
  bt: {dtype: half, shape: [16, 16], init: 3}
  c: {dtype: float, shape: [16, 16], formula: 96}
