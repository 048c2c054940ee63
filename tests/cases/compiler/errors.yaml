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
  diagnostics: [{code: compile-error, at: [namespace]}]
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
