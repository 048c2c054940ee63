test:
  name: a maximum over unwritten elements is read by GetValue
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: largest, says: [GetValue loads an uninitialised value, 104 of the 104 elements]}
kernel: kernels.cpp
entry: maximum_by_getvalue
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a maximum over unwritten elements is read by GetValue, corrected
kernel: kernels.cpp
entry: maximum_by_getvalue
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a maximum over unwritten elements is read through a pointer, corrected
kernel: kernels.cpp
entry: maximum_by_pointer
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a maximum over unwritten elements is read from its register, corrected
kernel: kernels.cpp
entry: maximum_by_register
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: unwritten elements lose every scalar comparison, corrected
kernel: kernels.cpp
entry: maximum_by_branches
args: {mended: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a loop's count comes from an unwritten workspace
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, severity: error, at: count, says: [faults or never ends, "'workspace'"]}
kernel: kernels.cpp
entry: count_from_the_workspace
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: a loop's count comes from an unwritten workspace, corrected
kernel: kernels.cpp
entry: count_from_the_workspace
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: only the load that matters is blamed, corrected
kernel: kernels.cpp
entry: harmless_beside_harmful
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: unwritten elements reach Select through the compare register, corrected
kernel: kernels.cpp
entry: selected_by_register
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: an unwritten mask is named, and not the data, corrected
kernel: kernels.cpp
entry: mask_of_another_place
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: the gap that is stored is named, and not the one that is discarded, corrected
kernel: kernels.cpp
entry: two_gaps
args: {mended: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a sum takes in the padding of an allocation
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, severity: error, at: rounded, says: a result depends}
kernel: kernels.cpp
entry: sum_over_the_padding
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a sum takes in the padding of an allocation, corrected
  diagnostics:
    - {code: gm-out-of-bounds, severity: warning, at: rounded}
kernel: kernels.cpp
entry: sum_over_the_padding
args: {mended: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a tile is read past the end of its tensor
  status: failed
  diagnostics:
    - {code: gm-out-of-bounds, severity: error, at: whole_tile}
kernel: kernels.cpp
entry: tile_past_the_end
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a tile is read past the end of its tensor, corrected
  diagnostics:
    - {code: gm-out-of-bounds, severity: warning, at: whole_tile, says: nothing that it reads}
kernel: kernels.cpp
entry: tile_past_the_end
args: {mended: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x"}
---
test:
  name: a loop loads one element ahead, from the next buffer
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: ahead}
kernel: kernels.cpp
entry: one_element_ahead
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i == 0 ? 8 : 0"}
---
test:
  name: a loop loads one element ahead, from the next buffer, corrected
  diagnostics:
    - {code: local-out-of-bounds, severity: warning, at: ahead}
kernel: kernels.cpp
entry: one_element_ahead
args: {mended: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i == 0 ? 8 : 0"}
---
test:
  name: an operand runs into the other operand
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: neighbour}
kernel: kernels.cpp
entry: into_the_other_operand
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: an operand runs into the other operand, corrected
  diagnostics:
    - {code: local-out-of-bounds, severity: warning, at: neighbour}
kernel: kernels.cpp
entry: into_the_other_operand
args: {mended: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a kernel's own bytes in free UB are only a warning
  diagnostics:
    - {code: local-out-of-bounds, severity: warning, at: free_space, says: no other buffer lies there}
kernel: kernels.cpp
entry: free_space
args: {mended: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i < 64 ? 5 : 0"}
---
test:
  name: an overrun changes no value that a Gather reads
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: [spill, spill_back]}
kernel: kernels.cpp
entry: spill_feeds_a_gather
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i < 64 ? x : 0"}
---
test:
  name: a Gather reads far into a tensor that a copy is filling
  status: failed
  diagnostics:
    - {code: race, at: [gathered, late_half], says: bytes 400 to 403}
kernel: kernels.cpp
entry: gather_from_the_late_half
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a Gather reads far into a tensor that a copy is filling, corrected
kernel: kernels.cpp
entry: gather_from_the_late_half
args: {mended: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: two buffers are set up on one line
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, at: left, says: ["end of the UB buffer of 'left'", "into the UB buffer of 'right'"], hint: check the offset}
kernel: kernels.cpp
entry: two_on_one_line
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: two buffers are set up on one line, corrected
kernel: kernels.cpp
entry: two_on_one_line
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a kernel stores its result over an input, corrected
kernel: kernels.cpp
entry: stores_over_its_input
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, output: true}
---
test:
  name: a kernel borrows an element of an input, corrected
kernel: kernels.cpp
entry: scratch_in_its_input
args: {mended: 1}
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
args: {mended: 0}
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
args: {mended: 0}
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
args: {mended: 1}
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
args: {mended: 0}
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
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "x - 103"}
---
test:
  name: two unwritten elements are compared with each other, corrected
kernel: kernels.cpp
entry: two_unwritten_elements
args: {mended: 1}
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
args: {mended: 0}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i < 60"}
---
test:
  name: half a byte of comparison results is of unwritten elements, corrected
kernel: kernels.cpp
entry: half_a_byte_of_bits
args: {mended: 1}
workspace: 8192
tensors:
  x: {dtype: float, shape: [104], init: arange}
  z: {dtype: float, shape: [104], init: zeros, formula: "i < 60"}
---
test:
  name: a workspace that the run file fills is there to be written
kernel: ../faults/memory.cpp
entry: uninit_through_workspace
args: {mended: 1}
tensors:
  x: {dtype: float, shape: [16], init: random}
  z: {dtype: float, shape: [16], formula: 1}
  workspace: {dtype: uint8, shape: [8192], init: zeros}
