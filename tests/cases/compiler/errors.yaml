test:
  name: a generated aclnn header is unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [aclnn], says: aclnn_add_custom.h}]
kernel: errors.cpp
defines: {ERROR: 1}
---
test:
  name: a missing header of the user's is a compile error
  status: invalid
  diagnostics: [{code: compile-error, at: [header], says: my_tiling.h, hint: include_dirs}]
kernel: errors.cpp
defines: {ERROR: 2}
---
test:
  name: a part of Ascend C that is missing is named as unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [register], says: Reg}]
kernel: errors.cpp
defines: {ERROR: 3}
---
test:
  name: a misspelt API name is a compile error
  status: invalid
  diagnostics: [{code: compile-error, at: [typo], says: GetBlockIndex}]
kernel: errors.cpp
defines: {ERROR: 4}
---
test:
  name: a supported name without its namespace is a compile error
  status: invalid
  diagnostics: [{code: compile-error, at: [namespace], hint: "AscendC::"}]
kernel: errors.cpp
defines: {ERROR: 5}
---
test:
  name: an error inside the API's templates is located at the user's call
  status: invalid
  diagnostics: [{code: compile-error, at: [inside], says: NoNumber}]
kernel: errors.cpp
defines: {ERROR: 6}
---
test:
  name: a function that nothing defines is named
  status: invalid
  diagnostics: [{code: compile-error, says: "undefined reference to Elsewhere()"}]
kernel: errors.cpp
defines: {ERROR: 7}
---
test:
  name: tensors of two types in one call get a hint to convert
  status: invalid
  diagnostics: [{code: compile-error, at: [types], hint: one element type}]
kernel: errors.cpp
defines: {ERROR: 8}
---
test:
  name: a call that fits no overload is not simply blamed on the kernel
  status: invalid
  diagnostics: [{code: compile-error, at: [form], hint: [prototypes of Abs, missing from ascsim]}]
kernel: errors.cpp
defines: {ERROR: 9}
---
test:
  name: a conditional of half and float is valid, so it is unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [conditional], hint: cast both sides}]
kernel: errors.cpp
defines: {ERROR: 10}
---
test:
  name: an overload that takes a newer chip's configuration is unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [config], says: ExpConfig}]
kernel: errors.cpp
defines: {ERROR: 11}
