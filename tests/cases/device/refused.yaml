test:
  name: double is refused, and the values are still right
  status: failed
  diagnostics:
    - {code: not-on-device, at: [literal], says: "float * double", hint: "0.5f"}
    - {code: not-on-device, at: [widen], says: "float to double"}
    - {code: not-on-device, at: [narrow], says: "double to float"}
kernel: refused.cpp
entry: doubles
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "1.5 + 3"}
---
test:
  name: half arithmetic is refused
  status: failed
  diagnostics:
    - {code: not-on-device, at: [square], says: "half * half", hint: "static_cast<float>"}
    - {code: not-on-device, at: [compare], says: "half > half"}
kernel: refused.cpp
entry: halves
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "9"}
---
test:
  name: the 310B is not known to refuse half arithmetic
kernel: refused.cpp
entry: halves
chip: 310B1
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "9"}
---
test:
  name: bfloat16_t scalars are refused
  status: failed
  diagnostics:
    - {code: not-on-device, at: [add], says: "bfloat16_t += bfloat16_t"}
    - {code: not-on-device, at: [bfloat], says: "bfloat16_t to float", hint: "ToFloat"}
kernel: refused.cpp
entry: bfloats
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "6"}
---
test:
  name: casts between unsigned and float are refused
  status: failed
  diagnostics:
    - {code: not-on-device, at: [to_float], says: "uint64_t to float", hint: "int32_t"}
    - {code: not-on-device, at: [to_unsigned], says: "float to uint32_t"}
kernel: refused.cpp
entry: unsigned_casts
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "9"}
---
test:
  name: a refusal can be suppressed
kernel: refused.cpp
entry: unsigned_casts
suppress: [{code: not-on-device}]
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "9"}
---
test:
  name: a build for the CPU twin is not judged
kernel: refused.cpp
entry: unsigned_casts
defines: {ASCENDC_CPU_DEBUG: 1}
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "9"}
---
test:
  name: host functions are refused at their calls
  status: failed
  diagnostics:
    - {code: not-on-device, at: [helper], says: "Twice", hint: "__aicore__"}
    - {code: not-on-device, at: [in_lambda], says: "Next"}
    - {code: not-on-device, at: [constructor], says: "Counter"}
kernel: refused.cpp
entry: host_functions
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "6 + 4 + 1"}
---
test:
  name: the heap and the libraries are refused
  status: failed
  diagnostics:
    - {code: not-on-device, at: [new], says: "use new", hint: "TBuf"}
    - {code: not-on-device, at: [malloc], says: "use malloc"}
    - {code: not-on-device, at: [memcpy], says: "no C library"}
    - {code: not-on-device, at: [pow], says: "no math library"}
    - {code: not-on-device, at: [min], says: "std::min"}
    - {code: not-on-device, at: [vector], says: "std::vector"}
    - {code: not-on-device, at: [free], says: "use free"}
    - {code: not-on-device, at: [delete], says: "use delete"}
kernel: refused.cpp
entry: libraries
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "27 + 1"}
---
test:
  name: virtual calls, virtual bases and type information are refused
  status: failed
  diagnostics:
    - {code: not-on-device, at: [virtual], says: "Corners"}
    - {code: not-on-device, at: [dynamic_cast], says: "dynamic_cast"}
    - {code: not-on-device, at: [typeid], says: "typeid"}
    - {code: not-on-device, at: [virtual_base], says: "Shared"}
kernel: refused.cpp
entry: classes
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "3 + 1 + 1 + 1"}
---
test:
  name: exceptions are refused
  status: failed
  diagnostics:
    - {code: not-on-device, at: [try], says: "use try"}
    - {code: not-on-device, at: [throw], says: "use throw"}
kernel: refused.cpp
entry: exceptions
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "3"}
---
test:
  name: a global string is refused
  status: failed
  diagnostics:
    - {code: not-on-device, at: [string], says: "g_name"}
kernel: refused.cpp
entry: globals
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "1 + 2"}
---
test:
  name: the 310P refuses a global variable too
  status: failed
  diagnostics:
    - {code: not-on-device, at: [string], says: "g_name"}
    - {code: not-on-device, at: [global], says: "g_calls", hint: "constexpr"}
kernel: refused.cpp
entry: globals
chip: 310P3
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "1 + 2"}
---
test:
  name: recursion is refused
  status: failed
  diagnostics:
    - {code: not-on-device, at: [direct], says: "Factorial", hint: "loop"}
    - {code: not-on-device, at: [mutual], says: "IsOdd"}
kernel: refused.cpp
entry: recursion
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "6 + 1"}
---
test:
  name: the arrays of a caller and its callee add up
  status: failed
  diagnostics:
    - {code: not-on-device, at: [table], says: "36000 bytes, 20000 of them for table, and the limit is 32768"}
kernel: refused.cpp
entry: large_stack
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "3"}
---
test:
  name: a pointer cannot change its address space
  status: failed
  diagnostics:
    - {code: not-on-device, at: [variable], says: "a __gm__ pointer to a plain pointer"}
    - {code: not-on-device, at: [argument], says: "a __gm__ pointer to a plain pointer"}
    - {code: not-on-device, at: [gained], says: "a plain pointer to a __gm__ pointer"}
    - {code: not-on-device, at: [moved], says: "a __gm__ pointer to a __ubuf__ pointer"}
    - {code: not-on-device, at: [in_template], says: "pointer"}
kernel: refused.cpp
entry: address_spaces
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "3 + 3 + 1 + 3 + 3"}
---
test:
  name: a wrong type is refused at each call, in branches that are not taken
  status: failed
  diagnostics:
    - {code: not-on-device, at: [first_exp], says: "bfloat16_t"}
    - {code: not-on-device, at: [second_exp], says: "Exp"}
kernel: refused.cpp
entry: wrong_types
tensors:
  x: {dtype: int32, shape: [8], init: 3}
  y: {dtype: float, shape: [1], formula: "3"}
