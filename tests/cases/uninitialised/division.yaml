test:
  name: the quotient of a division by zero is used
  status: failed
  diagnostics:
    - {code: undefined-result, severity: error, at: [divide, caller], says: division by zero}
kernel: variables.cpp
entry: used_quotient
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: the quotient of a division by zero is used, corrected
kernel: variables.cpp
entry: used_quotient
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: the lowest integer is divided by -1
  status: failed
  diagnostics:
    - {code: undefined-result, severity: error, at: lowest, says: by -1}
kernel: variables.cpp
entry: lowest_by_minus_one
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: the lowest integer is divided by -1, corrected
kernel: variables.cpp
entry: lowest_by_minus_one
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: a template divides by a constant zero
  status: failed
  diagnostics:
    - {code: undefined-result, severity: error, at: constant, says: constant expression}
kernel: variables.cpp
entry: constant_divisor
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a template divides by a constant zero, corrected
kernel: variables.cpp
entry: constant_divisor
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: a remainder by zero that is not used is harmless
kernel: variables.cpp
entry: unused_remainder
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: without checks every division by zero is a warning
  options: [--no-checks]
  diagnostics:
    - {code: undefined-result, severity: warning, at: unused, says: cannot tell}
kernel: variables.cpp
entry: unused_remainder
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
