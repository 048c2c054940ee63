test:
  name: a program in a library's checkout needs no include folder and no define
  program: [checkout/examples/first/first.cpp]
  prints: [built for 2201]
---
test:
  name: the folder of a checkout stands for the library's include folders and its architecture
kernel: user.cpp
include_dirs: [checkout]
block_dim: 1
tensors:
  z: {dtype: int32, shape: [1], output: true, formula: 2201}
---
test:
  name: the user's own value of the library's macro counts
kernel: user.cpp
include_dirs: [checkout/include]
defines: {CATLASS_ARCH: 7}
block_dim: 1
tensors:
  z: {dtype: int32, shape: [1], output: true, formula: 7}
---
test:
  name: a missing library gets a hint that names its repository
  status: invalid
  diagnostics: [{code: compile-error, at: [library], hint: "https://gitcode.com/cann/catlass"}]
kernel: user.cpp
block_dim: 1
tensors:
  z: {dtype: int32, shape: [1], output: true}
---
test:
  name: host code may hold the plain structs of atvoss without the library
  program: [shared_host.cpp]
  prints: [pattern 0]
---
test:
  name: a checkout of atvoss comes before our stand-in
  program: [opbase/inside.cpp]
  prints: [pattern 5]
