test:
  name: "registers: types, modes and indices that do not compile"
  status: failed
  diagnostics:
    - {code: not-on-device, at: [type], says: "Muls of bfloat16_t"}
    - {code: not-on-device, at: [merging], says: "Mul has no MERGING mode"}
    - {code: not-on-device, at: [cast], says: "Cast between registers of"}
    - {code: not-on-device, at: [index], says: "Gather does not compile with indices"}
kernel: refused.cpp
entry: refused
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "registers: traits of Cast, barriers and loops that do not compile"
  status: failed
  diagnostics:
    - {code: not-on-device, at: [layout], says: with this RegLayout}
    - {code: not-on-device, at: [no_mode], says: with this RoundMode}
    - {code: not-on-device, at: [mode], says: with this RoundMode}
    - {code: not-on-device, at: [keeps], says: with MERGING}
    - {code: not-on-device, at: [pair], says: this pair of MemType}
    - {code: not-on-device, at: [break], says: cannot contain `break`}
kernel: refused.cpp
entry: traits
chip: ascend950
args: {fixed: 0}
tensors:
  x: {dtype: float, shape: [64], init: arange}
  y: {dtype: float, shape: [64], output: true}
---
test:
  name: "registers: a function reaches neither the stack, nor GM, nor tensors"
  status: failed
  diagnostics:
    - {code: not-on-device, at: [reference], says: a reference}
    - {code: not-on-device, at: [gm], says: a __gm__ pointer}
    - {code: not-on-device, at: [tensor], says: cannot call Duplicate on tensors}
kernel: refused.cpp
entry: borders
chip: ascend950
tensors:
  x: {dtype: float, shape: [64], init: arange}
---
test:
  name: "registers: a load cannot reach GM"
  status: failed
  diagnostics:
    - {code: bad-parameter, at: [not_ub], says: does not point into UB}
kernel: refused.cpp
entry: gm_pointer
chip: ascend950
tensors:
  x: {dtype: float, shape: [64], init: arange}
