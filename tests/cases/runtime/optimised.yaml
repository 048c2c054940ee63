test:
  name: a load whose value is unused races at its line
  status: failed
  diagnostics: [{code: race, at: unused}]
kernel: optimised.cpp
entry: unused_load
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: a load whose value is unused finds the data after a flag
kernel: optimised.cpp
entry: unused_load
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], formula: "3"}
---
test:
  name: one of two equal loads races at its line
  status: failed
  diagnostics: [{code: race, at: second}]
kernel: optimised.cpp
entry: same_load_in_both_branches
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: one of two equal loads finds the data after a flag
kernel: optimised.cpp
entry: same_load_in_both_branches
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], formula: "3"}
---
test:
  name: a method that is also called on the stack races at its line
  status: failed
  diagnostics: [{code: race, at: member}]
kernel: optimised.cpp
entry: method_on_stack_and_in_ub
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: a method that is also called on the stack finds the data after a flag
kernel: optimised.cpp
entry: method_on_stack_and_in_ub
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], formula: "3"}
---
test:
  name: a struct's copy races at its line
  status: failed
  diagnostics: [{code: race, at: copy}]
kernel: optimised.cpp
entry: struct_copy
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: a struct's copy finds the data after a flag
kernel: optimised.cpp
entry: struct_copy
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], formula: "3"}
---
test:
  name: a memset races at its line
  status: failed
  diagnostics: [{code: race, at: fill}]
kernel: optimised.cpp
entry: fill
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: a memset finds the data after a flag
kernel: optimised.cpp
entry: fill
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], formula: "3"}
---
test:
  name: a number that the API takes by reference races at its line
  status: failed
  diagnostics: [{code: race, at: lent}]
kernel: optimised.cpp
entry: number_by_reference
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], output: true}
---
test:
  name: a number that the API takes by reference finds the data after a flag
kernel: optimised.cpp
entry: number_by_reference
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [8], formula: "3"}
---
test:
  name: signed integers wrap, and a shift takes its count modulo the width
  prints: ["grows 0, shifted 6"]
kernel: optimised.cpp
entry: arithmetic
---
test:
  name: an endless loop with no effect is kept
  options: [--timeout, "1"]
  status: limit
  diagnostics: [{code: limit, at: loop}]
kernel: optimised.cpp
entry: endless
args: {step: 2}
---
test:
  name: a missing return is reported even if the value is unused
  status: failed
  diagnostics: [{code: kernel-assert, at: end, says: without a return}]
kernel: optimised.cpp
entry: missing_return
args: {value: 0}
