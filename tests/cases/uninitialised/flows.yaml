test:
  name: a maximum over unwritten elements is read by GetValue
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: largest, says: [GetValue loads an uninitialised value, 104 of the 104 elements]}
kernel: kernels.cpp
entry: maximum_by_getvalue
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a maximum over unwritten elements is read by GetValue, corrected
kernel: kernels.cpp
entry: maximum_by_getvalue
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a maximum over unwritten elements is read through a pointer
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: pointed, says: 104 of the 104 elements}
kernel: kernels.cpp
entry: maximum_by_pointer
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a maximum over unwritten elements is read through a pointer, corrected
kernel: kernels.cpp
entry: maximum_by_pointer
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a maximum over unwritten elements is read from its register
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: register, says: result register}
kernel: kernels.cpp
entry: maximum_by_register
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a maximum over unwritten elements is read from its register, corrected
kernel: kernels.cpp
entry: maximum_by_register
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: unwritten elements lose every scalar comparison
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: compared, says: 104 of the 104 elements}
kernel: kernels.cpp
entry: maximum_by_branches
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: unwritten elements lose every scalar comparison, corrected
kernel: kernels.cpp
entry: maximum_by_branches
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a loop's count comes from an unwritten workspace
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: count, says: [fails or never ends, "'workspace'"]}
kernel: kernels.cpp
entry: count_from_the_workspace
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a loop's count comes from an unwritten workspace, corrected
kernel: kernels.cpp
entry: count_from_the_workspace
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: only the load that matters is blamed
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: decides, says: 104 of the 104 elements}
kernel: kernels.cpp
entry: harmless_beside_harmful
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: only the load that matters is blamed, corrected
kernel: kernels.cpp
entry: harmless_beside_harmful
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: unwritten elements reach Select through the compare register
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: to_register, says: elements 40 to 63}
kernel: kernels.cpp
entry: selected_by_register
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: unwritten elements reach Select through the compare register, corrected
kernel: kernels.cpp
entry: selected_by_register
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: an unwritten mask is named, and not the data
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, says: "of 'bitBuf' had not"}
kernel: kernels.cpp
entry: mask_of_another_place
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: an unwritten mask is named, and not the data, corrected
kernel: kernels.cpp
entry: mask_of_another_place
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: the gap that is stored is named, and not the one that is discarded
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, says: [elements 0 to 7, "of 'second' had not"]}
kernel: kernels.cpp
entry: two_gaps
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: the gap that is stored is named, and not the one that is discarded, corrected
kernel: kernels.cpp
entry: two_gaps
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a kernel stores its result over an input
  status: failed
  diagnostics:
    - {code: input-overwritten, severity: error, at: over_input, says: "bytes 0 to 255 of 'x'", hint: "output: true"}
kernel: kernels.cpp
entry: stores_over_its_input
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a kernel stores its result over an input, corrected
kernel: kernels.cpp
entry: stores_over_its_input
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a kernel borrows an element of an input
  status: failed
  diagnostics:
    - {code: input-overwritten, at: borrowed, says: bytes 12 to 15}
kernel: kernels.cpp
entry: scratch_in_its_input
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a kernel borrows an element of an input, corrected
kernel: kernels.cpp
entry: scratch_in_its_input
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: an overwritten input is found without the race checks
  options: [--no-checks]
  status: failed
  diagnostics:
    - {code: input-overwritten}
kernel: kernels.cpp
entry: stores_over_its_input
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a copy follows a scalar store with no flag of any kind
  status: failed
  diagnostics:
    - {code: race, severity: error, at: after_store}
kernel: kernels.cpp
entry: store_then_another_flag
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a copy follows a scalar store with no flag of any kind, corrected
  diagnostics:
    - {code: race, severity: warning, at: after_store, says: S_MTE3}
kernel: kernels.cpp
entry: store_then_another_flag
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a copy of a scalar store waits for vector work before it
  status: failed
  diagnostics:
    - {code: race, severity: error, at: after_work, says: S_MTE3}
kernel: kernels.cpp
entry: store_then_vector_work
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a copy of a scalar store waits for vector work after it
  diagnostics:
    - {code: race, severity: warning, at: after_work, says: S_MTE3}
kernel: kernels.cpp
entry: store_then_vector_work
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: two unwritten elements are compared with each other
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: two, says: 104 of the 104 elements}
kernel: kernels.cpp
entry: two_unwritten_elements
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: two unwritten elements are compared with each other, corrected
kernel: kernels.cpp
entry: two_unwritten_elements
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: half a byte of comparison results is of unwritten elements
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: bits, says: elements 60 to 63}
kernel: kernels.cpp
entry: half_a_byte_of_bits
args: {fixed: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i < 60"}
---
test:
  name: half a byte of comparison results is of unwritten elements, corrected
kernel: kernels.cpp
entry: half_a_byte_of_bits
args: {fixed: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i < 60"}
---
test:
  name: a workspace that the run file fills is there to be written
kernel: ../faults/memory.cpp
entry: uninit_through_workspace
args: {fixed: 1}
tensors:
  x: {dtype: float, shape: [16], init: random}
  z: {dtype: float, shape: [16], formula: 1}
  workspace: {dtype: uint8, shape: [8192], init: zeros}
