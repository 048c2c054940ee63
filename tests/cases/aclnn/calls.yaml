test:
  name: aclnn passes a list, a converted scalar, a host array and attributes
  program: [call_affine.cpp, affine]
  arguments: [plain]
  prints: [y 22.5 66.5 110.5]
---
test:
  name: aclnn's tensor form reads values from the device, and AutoContiguous copies a view
  program: [call_affine.cpp, affine]
  arguments: [views]
  prints: [y 91.5 105.5 119.5, copied by the host]
---
test:
  name: a repeatable executor runs again at another address
  program: [call_affine.cpp, affine]
  arguments: [repeated]
  prints: [y 22.5 66.5 110.5, y 4.5 12.5 20.5]
---
test:
  name: an executor that is not repeatable serves one launch
  program: [call_affine.cpp, affine]
  arguments: [reused]
  status: failed
  diagnostics: [{code: bad-parameter, at: [again], says: has already been used}]
---
test:
  name: aclnn returns the documented error codes
  program: [call_affine.cpp, affine]
  arguments: [refused]
  prints: ["161001 161002 161002 561002"]
  diagnostics:
    - {code: bad-parameter, severity: warning, says: "'factor' is a null pointer"}
    - {code: bad-parameter, severity: warning, says: no kernel for the dtypes}
    - {code: bad-parameter, severity: warning, says: "'y' is not contiguous"}
    - {code: tiling-failed, severity: warning, says: returns 561002}
---
test:
  name: a kernel that aclnn launches is checked
  program: [call_affine.cpp, affine]
  arguments: [overrun]
  status: failed
  diagnostics: [{code: gm-out-of-bounds, at: [read]}]
---
test:
  name: a tensor is made from a description and a buffer
  program: [call_affine.cpp, affine]
  arguments: [described]
  prints: [3 of 12 bytes, y 22.5 66.5 110.5]
---
# 0x31 is 1.125 / 2 in fp8_e4m3fn, and the codes 1 and 3 in fp4_e2m1.
test:
  name: aclnn passes floats of 8 and 4 bits
  program: [call_widen.cpp, widen]
  options: [--chip, ascend950]
  prints: [0.5625 0.625 same, 0.5 1.5 same]
