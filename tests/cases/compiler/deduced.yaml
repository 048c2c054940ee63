test:
  name: cube work behind a template parameter starts cube cores
  summary: {/launches/0/kernel_type: cube, /launches/0/kernel_type_deduced: true}
  prints: ["Kernel type: cube, deduced from its calls"]
kernel: deduced.cpp
entry: generic<Product>
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
---
test:
  name: another instance of that template is a vector kernel
  summary: {/launches/0/kernel_type: vector, /launches/0/kernel_type_deduced: true}
kernel: deduced.cpp
entry: generic<Sixteens>
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
---
test:
  name: methods with the names of cube calls start no cube core
  summary: {/launches/0/kernel_type: vector, /launches/0/kernel_type_deduced: true}
kernel: deduced.cpp
entry: own_names
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
---
test:
  name: cube work for other tiling keys starts no cube core
  summary: {/launches/0/kernel_type: vector, /launches/0/kernel_type_deduced: true}
kernel: deduced.cpp
entry: dead_product
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
---
test:
  name: cube work that only the cube core sees counts
  summary: {/launches/0/kernel_type: cube, /launches/0/kernel_type_deduced: true}
kernel: deduced.cpp
entry: guarded
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
---
test:
  name: a wait of the vector cores makes the kernel mixed
  summary: {/launches/0/kernel_type: mix_1_2, /launches/0/kernel_type_deduced: true}
kernel: deduced.cpp
entry: awaited
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
---
test:
  name: kernel_type replaces the deduced type
  summary: {/launches/0/kernel_type: mix_1_1, /launches/0/kernel_type_deduced: false}
kernel: deduced.cpp
entry: awaited
kernel_type: mix_1_1
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
---
test:
  name: the default type holds for a key that has none
  summary: {/launches/0/kernel_type: vector, /launches/0/kernel_type_deduced: false}
kernel: deduced.cpp
entry: by_key
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
---
test:
  name: a type for the tiling key outranks the default
  summary: {/launches/0/kernel_type: cube, /launches/0/kernel_type_deduced: false}
kernel: deduced.cpp
entry: by_key
tiling_key: 2
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
---
test:
  name: kernel_type replaces a declared type
  summary: {/launches/0/kernel_type: cube, /launches/0/kernel_type_deduced: false}
kernel: deduced.cpp
entry: by_key
kernel_type: cube
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
---
test:
  name: a misspelt kernel_type gets the nearest name
  status: invalid
  diagnostics: [{code: invalid-input, hint: mix_1_2}]
kernel: deduced.cpp
entry: awaited
kernel_type: mix1_2
tensors: {out: {dtype: float, shape: [256], output: true, formula: 16}}
