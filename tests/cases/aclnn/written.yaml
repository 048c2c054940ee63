# Hand-written interfaces. The printed values are from NumPy, and the promoted types from PyTorch's rules.
test:
  name: a hand-written interface takes views, casts, and calls an operator of a project beside it
  program: [call_scale.cpp, written/scale]
  arguments: [views]
  prints:
    - " 0 0 0 -4 0 -1 0 -5 0 -2 0 -7."
    - undeclared 7
    - "no simulated time: Cast, Contiguous,"
    - ViewCopy.
  summary: {/launches/0/kernel: scale, /launches/1/kernel: offset}
---
test:
  name: a result is computed in the output, also after that has been given another address
  program: [call_scale.cpp, written/scale]
  arguments: [repeated]
  prints: [workspace 0, " -1.5 -3 -4.5 -6 -7.5 -9.", " 2.25 4.5 6.75 9 11.25 13.5."]
---
test:
  name: a hand-written interface calls the generated inner one
  program: [call_scale.cpp, written/scale]
  arguments: [inner]
  prints: [" -1.5 -3 -4.5 -6 -7.5 -9."]
---
test:
  name: the helper operators move elements as NumPy does
  program: [call_scale.cpp, written/scale]
  arguments: [helpers]
  prints:
    - "transpose [3, 2] 1 4 2 5 3 6 0 0 0 0 0 0 0 0 0 0 0 0."
    - "slice [2, 2] 2 3 5 6 0 0 0 0 0 0 0 0 0 0 0 0 0 0."
    - "broadcast [2, 2, 3] 1 2 3 1 2 3 4 5 6 4 5 6 0 0 0 0 0 0."
    - "squeeze [3, 2] 1 4 2 5 3 6 0 0 0 0 0 0 0 0 0 0 0 0."
    - "pad [2, 6] 0 1 2 3 0 0 0 4 5 6 0 0 0 0 0 0 0 0."
    - "ones [2, 3] 1 1 1 1 1 1 0 0 0 0 0 0 0 0 0 0 0 0."
    - "fill [3] -2 -2 -2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0."
    - "upload [2] 7 44 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0."
    - "split [2, 3] 3 1 2 6 4 5 0 0 0 0 0 0 0 0 0 0 0 0."
    - "nz [1, 1, 16, 8] 1 2 3 0 0 0 0 0 4 5 6 0 0 0 0 0 0 0."
    - "5hd [1, 1, 1, 3, 8] 1 4 0 0 0 0 0 0 2 5 0 0 0 0 0 0 3 6."
    - "back [1, 2, 1, 3] 1 2 3 4 5 6 0 0 0 0 0 0 0 0 0 0 0 0."
---
test:
  name: the opdev headers promote types, broadcast shapes and convert scalars
  program: [call_scale.cpp, written/scale]
  arguments: [rules]
  prints:
    - DT_INT16 DT_UINT8 DT_FLOAT16 DT_FLOAT DT_COMPLEX128 DT_COMPLEX64 DT_FLOAT DT_UNDEFINED
    - shapes 1 [4, 5, 3] 0
    - casts 100
    - scalar 70000 101
---
test:
  name: a hand-written interface returns its error codes, and its reasons are reported
  program: [call_scale.cpp, written/scale]
  arguments: [refused]
  prints: ["161001 161002 ", "\n161002 561002\n"]
  diagnostics:
    - {code: bad-parameter, severity: warning, at: ["null"], says: factor is a null pointer}
    - {code: bad-parameter, severity: warning, at: [shape], says: "out has the shape [6], which is not [2, 3]"}
    - {code: bad-parameter, severity: warning, says: the workspace must be 512 bytes}
    - {code: tiling-failed, severity: warning, at: [zero], says: the launch of Scale returns 561002}
    - {code: bad-parameter, severity: warning, says: one of its launches was refused}
---
test:
  name: an overrun of an intermediate result is found
  program: [call_scale.cpp, written/scale]
  arguments: [overrun]
  status: failed
  diagnostics: [{code: gm-out-of-bounds, at: [store]}]
---
test:
  name: an intermediate result that nothing writes stays uninitialised through a cast
  program: [call_scale.cpp, written/scale]
  arguments: [unwritten]
  diagnostics: [{code: output-not-written, severity: warning, at: [read]}]
---
test:
  name: a launch on the AI CPU is unsupported when it is reached
  program: [call_scale.cpp, written/scale]
  arguments: [aicpu]
  status: unsupported
  diagnostics: [{code: unsupported, at: [aicpu], says: runs Scale on the AI CPU}]
---
test:
  name: an operator with no kernel is unsupported when it is reached
  program: [call_scale.cpp, written/scale]
  arguments: [no-kernel]
  status: unsupported
  diagnostics: [{code: unsupported, at: [cube], says: the operator Cube}]
---
test:
  name: a function that no project defines is unsupported when it is reached
  program: [call_scale.cpp, written/scale]
  arguments: [no-function]
  status: unsupported
  diagnostics: [{code: unsupported, at: [nowhere], says: "l0op::Nowhere"}]
---
test:
  name: the host runs the toolkit's aclnnPermute and aclnnCast
  program: [call_scale.cpp, written/scale]
  arguments: [toolkit]
  prints: [" 1 4 2 5 3 6."]
---
test:
  name: a run file tells host code a tensor's original shape and format
  prints: [x was NCL with 3 axes]
kernel: written/offset
tensors:
  x: {dtype: float, shape: [6], origin_shape: [1, 2, 3], origin_format: NCL, init: arange}
  shift: {dtype: float, shape: [1], init: ones}
  y: {dtype: float, shape: [6], output: true, formula: x + shift}
