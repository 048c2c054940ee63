test: {name: every tiling macro reads the registered struct, prints: ["-9 30 1 6 20"]}
kernel: tiling.cpp
entry: registered
tiling: {flag: 1, length: -9, inner: {rows: 5, columns: 6}, strides: [10, 20, 30]}
---
test: {name: the tiling key picks a branch and its struct, prints: ["key 2: 77 1"]}
kernel: tiling.cpp
entry: keyed
tiling_key: 2
tiling: {flag: 1, length: 77}
---
test:
  name: a kernel with branches for keys does not run without one
  status: invalid
  diagnostics: [{code: invalid-input, says: "tiling key 0: keyed has TILING_KEY_IS only for 1, 2, 3", hint: tiling_key}]
kernel: tiling.cpp
entry: keyed
tiling: {flag: 1}
---
test: {name: a cast shows the tiling struct, prints: ["123"]}
kernel: tiling.cpp
entry: by_cast
tiling: {flag: 1, length: 123}
---
test: {name: without any struct the fields lie in their order, prints: ["22"]}
kernel: tiling.cpp
entry: by_words
tiling: {first: 11, second: 22}
---
test: {name: a generated struct has the name that the kernel expects, prints: ["-4 0.5"]}
kernel: generated_tiling.cpp
entry: scale
tiling: {sizes: [3, -4], scale: 0.5}
---
test:
  name: a field that the run file leaves out is named
  status: invalid
  diagnostics: [{code: compile-error, at: [length], hint: "give 'length' a value"}]
kernel: generated_tiling.cpp
entry: other
tiling: {sizes: [1, 2], scale: 0.5, lenght: 3}
