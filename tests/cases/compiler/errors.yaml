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
  diagnostics: [{code: compile-error, at: [typo], says: GetBlockIndex, hint: "did you mean 'GetBlockIdx'"}]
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
  diagnostics: [{code: compile-error, at: [undefined], says: "undefined reference to Elsewhere()"}]
kernel: errors.cpp
defines: {ERROR: 7}
---
test:
  name: tensors of two types in one call get a hint to convert
  status: invalid
  diagnostics: [{code: compile-error, at: [types], hint: the same element type}]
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
  name: an overload that takes a newer chip's configuration is unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [config], says: ExpConfig}]
kernel: errors.cpp
defines: {ERROR: 11}
---
test:
  name: overloads that differ only in address spaces are valid, so they are unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [spaces], says: address spaces}]
kernel: errors.cpp
defines: {ERROR: 12}
---
test:
  name: two definitions with the same address spaces are a compile error
  status: invalid
  diagnostics: [{code: compile-error, at: [twice], says: redefinition}]
kernel: errors.cpp
defines: {ERROR: 13}
---
test:
  name: a specialisation for an address space is unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [specialisation], says: address spaces}]
kernel: errors.cpp
defines: {ERROR: 14}
---
test:
  name: a namespace that is missing is named as unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [directive], says: MicroAPI, hint: --chip ascend950}]
kernel: errors.cpp
defines: {ERROR: 15}
---
test:
  name: an error inside a header of ours is located at its include
  status: invalid
  diagnostics: [{code: compile-error, at: [include]}]
kernel: errors.cpp
defines: {ERROR: 16}
---
test:
  name: a documented member that is missing is unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [member], says: "LocalTensor::ToFile"}]
kernel: errors.cpp
defines: {ERROR: 17}
---
test:
  name: a member of another API class is a compile error
  status: invalid
  diagnostics: [{code: compile-error, at: [other_class], says: [FreeTensor, "LocalTensor<half>"]}]
kernel: errors.cpp
defines: {ERROR: 18}
---
test:
  name: a missing member of the user's own class is a compile error, whatever its name
  status: invalid
  diagnostics: [{code: compile-error, at: [own_member], says: ToFile}]
kernel: errors.cpp
defines: {ERROR: 19}
---
test:
  name: a supported name whose header is not included is a compile error
  status: invalid
  diagnostics: [{code: compile-error, at: [not_included], hint: acl/acl.h}]
kernel: errors.cpp
defines: {ERROR: 20}
---
test:
  name: an instruction of the AI Core in inline assembly is unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [assembly], says: inline assembly}]
kernel: errors.cpp
defines: {ERROR: 21}
---
test:
  name: a constraint of the AI Core in inline assembly is unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [constraint], says: inline assembly}]
kernel: errors.cpp
defines: {ERROR: 22}
---
test:
  name: an error in the text of a define is located at its use, and quotes it
  status: invalid
  diagnostics: [{code: compile-error, at: [define], hint: "LENGTH 4 + * 2"}]
kernel: errors.cpp
defines: {ERROR: 23, LENGTH: "4 + * 2"}
---
test:
  name: a missing API name is not taken for a misspelling of a supported one
  status: unsupported
  diagnostics: [{code: unsupported, at: [near], says: Gemm}]
kernel: errors.cpp
defines: {ERROR: 24}
---
test:
  name: a call that fits none of the overloads in several headers gets Clang's own message
  status: invalid
  diagnostics: [{code: compile-error, at: [many_forms], says: "no matching function for call to 'DataCopy'"}]
kernel: errors.cpp
defines: {ERROR: 25}
---
test:
  name: a built-in function that the manual leaves out is unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [built_in], says: get_pc}]
kernel: errors.cpp
defines: {ERROR: 26}
---
test:
  name: a constant of the vendor's headers that the manual leaves out is unsupported
  status: unsupported
  diagnostics: [{code: unsupported, at: [constant], says: "AscendC::VECTOR_REG_WIDTH_2XVL"}]
kernel: errors.cpp
defines: {ERROR: 27}
---
test:
  name: a vector function is told which chip it needs
  status: unsupported
  diagnostics: [{code: unsupported, at: [qualifier], says: __simd_vf__, hint: --chip ascend950}]
kernel: errors.cpp
defines: {ERROR: 28}
