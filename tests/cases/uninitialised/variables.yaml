test:
  name: a sum starts from an unset variable
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: sum, says: [uninitialised variable, 64 of the 64 elements]}
kernel: variables.cpp
entry: unset_sum
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a sum starts from an unset variable, corrected
kernel: variables.cpp
entry: unset_sum
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: a variable in a loop is new in each iteration
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: step, says: uninitialised variable}
kernel: variables.cpp
entry: unset_in_later_iteration
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a variable in a loop is new in each iteration, corrected
kernel: variables.cpp
entry: unset_in_later_iteration
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: a 64-bit member is never set
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: amount, says: uninitialised variable}
kernel: variables.cpp
entry: unset_int64_member
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a 64-bit member is never set, corrected
kernel: variables.cpp
entry: unset_int64_member
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: a half member is never set
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: amount, says: uninitialised variable}
kernel: variables.cpp
entry: unset_half_member
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a half member is never set, corrected
kernel: variables.cpp
entry: unset_half_member
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: a 16-bit member is never set
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: amount, says: uninitialised variable}
kernel: variables.cpp
entry: unset_uint16_member
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a 16-bit member is never set, corrected
kernel: variables.cpp
entry: unset_uint16_member
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: an 8-bit member is never set
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: amount, says: uninitialised variable}
kernel: variables.cpp
entry: unset_uint8_member
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: an 8-bit member is never set, corrected
kernel: variables.cpp
entry: unset_uint8_member
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: a branch tests an unset member of a copy
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: branch, says: uninitialised variable}
kernel: variables.cpp
entry: branch_on_unset_member
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: a branch tests an unset member of a copy, corrected
kernel: variables.cpp
entry: branch_on_unset_member
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: an unset member goes to the API by reference
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: lent, says: uninitialised variable}
kernel: variables.cpp
entry: unset_member_by_reference
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: an unset member goes to the API by reference, corrected
kernel: variables.cpp
entry: unset_member_by_reference
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: an unset count leaves the output unwritten
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: count, says: uninitialised variable}
kernel: variables.cpp
entry: unset_count
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: an unset count leaves the output unwritten, corrected
kernel: variables.cpp
entry: unset_count
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: the last element of a local array is never set
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: element, says: uninitialised variable}
kernel: variables.cpp
entry: unset_element
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: the last element of a local array is never set, corrected
kernel: variables.cpp
entry: unset_element
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: of many unset values only the one that matters is blamed
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: matters, says: uninitialised variable}
kernel: variables.cpp
entry: one_of_many_matters
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: of many unset values only the one that matters is blamed, corrected
kernel: variables.cpp
entry: one_of_many_matters
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: an unset pointer is named beside the crash
  status: failed
  diagnostics:
    - {code: kernel-crash, at: pointer, says: null pointer}
    - {code: uninit-reaches-gm, severity: warning, at: pointer, says: may be the cause}
kernel: variables.cpp
entry: unset_pointer
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: an unset pointer is named beside the crash, corrected
kernel: variables.cpp
entry: unset_pointer
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: no value of a narrow integer is taken for unset
kernel: variables.cpp
entry: every_narrow_value
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], formula: "x + 3"}
---
test:
  name: an unset member is found in a debug build
  options: [--debug]
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: branch, says: uninitialised variable}
kernel: variables.cpp
entry: branch_on_unset_member
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
---
test:
  name: an unset variable is found in a debug build
  options: [--debug]
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: sum, says: uninitialised variable}
kernel: variables.cpp
entry: unset_sum
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [64], init: arange}
  z: {dtype: float, shape: [64], output: true}
