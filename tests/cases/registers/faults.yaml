test:
  name: "a load of what the function has stored needs a barrier"
  status: failed
  diagnostics:
    - {code: race, at: [reloaded, stored], says: "LocalMemBar<VEC_STORE, VEC_LOAD>"}
kernel: faults.cpp
entry: store_then_load
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: a load of what the function has stored needs a barrier"
kernel: faults.cpp
entry: store_then_load
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "a barrier in the other direction does not order a load after a store"
  status: failed
  diagnostics:
    - {code: race, at: [reloaded, stored]}
kernel: faults.cpp
entry: store_then_load
chip: ascend950
args: {fixed: 2}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "a gather of what the function has stored needs a barrier"
  status: failed
  diagnostics:
    - {code: race, at: [gathered, before_gather]}
kernel: faults.cpp
entry: store_then_gather
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: a gather of what the function has stored needs a barrier"
kernel: faults.cpp
entry: store_then_gather
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "a scalar load of what the function has stored needs a barrier"
  status: failed
  diagnostics:
    - {code: race, at: [scalar_load, before_scalar], says: SCALAR_LOAD}
kernel: faults.cpp
entry: scalar_after_store
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: a scalar load of what the function has stored needs a barrier"
kernel: faults.cpp
entry: scalar_after_store
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "LoadAlign needs a multiple of 32 bytes"
  status: failed
  diagnostics:
    - {code: misaligned, at: [misaligned]}
kernel: faults.cpp
entry: misaligned_load
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [72], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: LoadAlign needs a multiple of 32 bytes"
kernel: faults.cpp
entry: misaligned_load
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [72], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "LoadUnAlign needs its LoadUnAlignPre"
  status: failed
  diagnostics:
    - {code: register-stream, at: [unprimed]}
kernel: faults.cpp
entry: missing_pre
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [72], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: LoadUnAlign needs its LoadUnAlignPre"
kernel: faults.cpp
entry: missing_pre
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [72], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "StoreUnAlign needs its StoreUnAlignPost"
  status: failed
  diagnostics:
    - {code: register-stream, at: [unposted], says: last 20 bytes}
kernel: faults.cpp
entry: missing_post
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: StoreUnAlign needs its StoreUnAlignPost"
kernel: faults.cpp
entry: missing_post
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "a store after Squeeze needs AR cleared"
  diagnostics:
    - {code: register-stream, severity: warning, at: [squeezed], says: AR}
kernel: faults.cpp
entry: squeezed
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: a store after Squeeze needs AR cleared"
kernel: faults.cpp
entry: squeezed
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "a store at AR needs a Squeeze that keeps its count"
  status: failed
  diagnostics:
    - {code: register-stream, at: [squeezed], says: has no count}
kernel: faults.cpp
entry: squeezed
chip: ascend950
args: {fixed: 2}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "two lanes of a Scatter with one index leave an undefined value"
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: [scattered], says: lanes 62 and 63}
kernel: faults.cpp
entry: equal_indices
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: two lanes of a Scatter with one index leave an undefined value"
kernel: faults.cpp
entry: equal_indices
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "a Gather index leaves its buffer"
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: [outside]}
kernel: faults.cpp
entry: index_outside
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: a Gather index leaves its buffer"
kernel: faults.cpp
entry: index_outside
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "an interleaving store ignores its mask"
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: [interleaved], says: 256 bytes past}
kernel: faults.cpp
entry: interleaved_tail
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: an interleaving store ignores its mask"
kernel: faults.cpp
entry: interleaved_tail
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "a tail's mask clears an accumulator"
  diagnostics:
    - {code: register-mask, severity: warning, at: [accumulated], says: from 32 on}
kernel: faults.cpp
entry: summed_tail
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [96], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "corrected: a tail's mask clears an accumulator"
kernel: faults.cpp
entry: summed_tail
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [96], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "a load past the end is a fault once its lanes are summed"
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: [tail_load]}
kernel: faults.cpp
entry: summed_tail
chip: ascend950
args: {fixed: 2}
tensors:
  x: {dtype: float, shape: [96], init: arange}
  y: {dtype: float, shape: [8], output: true}
---
test:
  name: "a mask for floats enables every other half"
  diagnostics:
    - {code: register-mask, severity: warning, at: [wide]}
kernel: faults.cpp
entry: wide_mask
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: half, shape: [128], init: arange}
  y: {dtype: half, shape: [128], output: true}
---
test:
  name: "corrected: a mask for floats enables every other half"
kernel: faults.cpp
entry: wide_mask
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: half, shape: [128], init: arange}
  y: {dtype: half, shape: [128], output: true}
---
test:
  name: "a register is read before it is written"
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, at: [unwritten], says: has not written}
kernel: faults.cpp
entry: unwritten
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: a register is read before it is written"
kernel: faults.cpp
entry: unwritten
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "a 16-bit counter never reaches 65536"
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [endless]}
kernel: faults.cpp
entry: endless
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "corrected: a 16-bit counter never reaches 65536"
kernel: faults.cpp
entry: endless
chip: ascend950
args: {fixed: 1}
reference: faults.py
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
