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
