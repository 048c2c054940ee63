test:
  name: element types that a call does not compile with, in a branch that is not taken
  status: failed
  diagnostics:
    - {code: not-on-device, at: [exp], says: "Exp of bfloat16_t"}
    - {code: not-on-device, at: [muls], says: "Muls of uint32_t"}
    - {code: not-on-device, at: [and], says: "And of uint8_t"}
    - {code: not-on-device, at: [narrowed], says: "MulAddDst of half"}
    - {code: not-on-device, at: [duplicate], says: "Duplicate of int8_t"}
    - {code: not-on-device, at: [sum], says: "WholeReduceSum of int32_t"}
    - {code: not-on-device, at: [sigmoid], says: "Sigmoid of bfloat16_t"}
kernel: static_checks.cpp
defines: {CASE: 0}
block_dim: 1
tensors:
  z: {dtype: float, shape: [8], init: zeros}
---
test:
  name: queue depths, positions and template arguments that do not compile
  status: failed
  diagnostics:
    - {code: not-on-device, at: [returned], says: "depth 0 has no AllocTensor"}
    - {code: not-on-device, at: [in_place], says: "DeQue(tensor) needs a queue of depth 0"}
    - {code: not-on-device, at: [positions], says: "positions of EnQue"}
    - {code: not-on-device, at: [memory], says: "a different memory"}
    - {code: not-on-device, at: [configured], says: "Sin does not accept a configuration"}
    - {code: not-on-device, at: [uncached], says: "only integers"}
kernel: static_checks.cpp
defines: {CASE: 1}
block_dim: 1
tensors:
  z: {dtype: float, shape: [8], init: zeros}
---
test:
  name: wrong types that the device compiles are silent until the call runs
kernel: static_checks.cpp
defines: {CASE: 2}
block_dim: 1
tensors:
  z: {dtype: float, shape: [8], init: zeros}
---
test:
  name: Abs of int16_t does not compile for a 910B
  status: failed
  diagnostics:
    - {code: not-on-device, at: [abs], says: "Abs of int16_t"}
kernel: static_checks.cpp
defines: {CASE: 3}
block_dim: 1
tensors:
  z: {dtype: float, shape: [8], init: zeros}
---
test:
  name: Abs of int16_t compiles for a 310B
kernel: static_checks.cpp
chip: 310B1
defines: {CASE: 3}
block_dim: 1
tensors:
  z: {dtype: float, shape: [8], init: zeros}
---
test:
  name: a scalar of another type than its tensors matches no overload
  status: invalid
  diagnostics:
    - {code: compile-error, at: [scalar], says: Adds}
kernel: static_checks.cpp
defines: {CASE: 4}
block_dim: 1
tensors:
  z: {dtype: float, shape: [8], init: zeros}
---
test:
  name: a documented call that ascsim lacks is unsupported
  status: unsupported
  diagnostics:
    - {code: unsupported, at: [state], says: GetState}
kernel: static_checks.cpp
defines: {CASE: 5}
block_dim: 1
tensors:
  z: {dtype: float, shape: [8], init: zeros}
