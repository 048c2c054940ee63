test:
  name: tensors bind by name in any order
kernel: entries.cpp
entry: copy
tensors:
  y: {dtype: int32, shape: [8], formula: x}
  x: {dtype: int32, shape: [8], init: arange}
---
test:
  name: tensors bind by order if a name matches no parameter
  summary: {/outputs/result/checked: true}
kernel: entries.cpp
entry: copy
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  result: {dtype: int32, shape: [8], formula: x}
---
test:
  name: binding by order against a parameter's name is pointed out
  prints: ["'y' goes to"]
kernel: entries.cpp
entry: copy
tensors:
  y: {dtype: int32, shape: [8], init: arange}
  result: {dtype: int32, shape: [8], formula: y}
---
test:
  name: a pointer without a tensor shows the signature
  status: invalid
  diagnostics: [{code: invalid-input, at: [copy], says: ["'y'", "copy(__gm__ uint8_t* x, __gm__ uint8_t* y)"]}]
kernel: entries.cpp
entry: copy
tensors:
  x: {dtype: int32, shape: [8], init: arange}
---
test:
  name: a tensor too many is refused
  status: invalid
  diagnostics: [{code: invalid-input, says: 3 tensors}]
kernel: entries.cpp
entry: copy
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  y: {dtype: int32, shape: [8], output: true}
  z: {dtype: int32, shape: [8], output: true}
---
test:
  name: the workspace is supplied wherever it stands
kernel: entries.cpp
entry: through_workspace
workspace: 32
tensors:
  x: {dtype: int32, shape: [8], init: random}
  y: {dtype: int32, shape: [8], formula: x}
---
test:
  name: tiling reaches nested structs, arrays and enums
kernel: entries.cpp
entry: by_pointer
tiling: {first: 200, inner: {small: -3, large: 0x500000000}, list: [4, 5, 6], mode: Twice, scale: 2.25}
reference: settings.py
tensors:
  y: {dtype: int32, shape: [8], output: true}
---
test:
  name: tiling sets a struct that is passed by value
kernel: entries.cpp
entry: by_value
tiling: {first: 200, inner: {small: -3, large: 0x500000000}, list: [4, 5, 6], mode: 7, scale: 2.25}
reference: settings.py
tensors:
  y: {dtype: int32, shape: [8], output: true}
---
test:
  name: fields that tiling leaves out are zero and are named
  prints: ["inner, list, mode, scale"]
kernel: entries.cpp
entry: by_pointer
tiling: {first: 0}
tensors:
  y: {dtype: int32, shape: [8], formula: "0"}
---
test:
  name: a misspelt member gets the nearest one
  status: invalid
  diagnostics: [{code: invalid-input, says: frist, hint: first}]
kernel: entries.cpp
entry: by_value
args: {settings: {frist: 1}}
tensors:
  y: {dtype: int32, shape: [8], output: true}
---
test:
  name: tiling that no parameter takes is refused
  status: invalid
  diagnostics: [{code: invalid-input, says: no parameter takes it}]
kernel: entries.cpp
entry: copy
tiling: {length: 8}
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  y: {dtype: int32, shape: [8], output: true}
---
test:
  name: scalars come from args and an absent tensor is a null pointer
kernel: entries.cpp
entry: scalars
args: {flag: true, ratio: 1.5, tiny: -7}
reference: scalars.py
tensors:
  x: null
  y: {dtype: int32, shape: [8], output: true}
---
test:
  name: a scalar without a value is refused
  status: invalid
  diagnostics: [{code: invalid-input, at: [scalars], says: "'ratio'"}]
kernel: entries.cpp
entry: scalars
args: {flag: true, tiny: -7}
tensors:
  x: null
  y: {dtype: int32, shape: [8], output: true}
---
test:
  name: a scalar that its type cannot hold is refused
  status: invalid
  diagnostics: [{code: invalid-input, says: args.tiny}]
kernel: entries.cpp
entry: scalars
args: {flag: true, ratio: 1, tiny: 128}
tensors:
  x: null
  y: {dtype: int32, shape: [8], output: true}
---
test:
  name: a tensor list is a descriptor with the pointers at its end
kernel: entries.cpp
entry: second_of_list
tensors:
  x:
    - {dtype: int32, shape: [2, 2, 2], init: 11}
    - {dtype: int32, shape: [8], init: 22}
  y: {dtype: int32, shape: [8], formula: "22"}
---
test:
  name: a workspace that no parameter takes is pointed out
  prints: ["`workspace` has no effect"]
kernel: entries.cpp
entry: copy
workspace: 32
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  y: {dtype: int32, shape: [8], formula: x}
---
test:
  name: an attribute that reaches neither the kernel nor a formula is refused
  status: invalid
  diagnostics: [{code: invalid-input, says: attrs.idle}]
kernel: entries.cpp
entry: copy
attrs: {used: 1, idle: 2}
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  y: {dtype: int32, shape: [8], formula: x * used}
---
test:
  name: host sources without an operator project are refused
  status: invalid
  diagnostics: [{code: invalid-input, says: host_sources}]
kernel: entries.cpp
entry: copy
host_sources: [entries.cpp]
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  y: {dtype: int32, shape: [8], formula: x}
---
test:
  name: fields that tiling leaves out of a struct passed by value are named
  prints: ["inner, list, mode, scale"]
kernel: entries.cpp
entry: by_value
tiling: {first: 0}
tensors:
  y: {dtype: int32, shape: [8], formula: "0"}
