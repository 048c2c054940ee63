test:
  name: a store through a null pointer gives its line
  status: failed
  diagnostics: [{code: kernel-crash, at: [store], says: null pointer}]
kernel: crashes.cpp
entry: null_store
args: {address: 0}
---
test:
  name: endless recursion is a stack overflow
  status: failed
  diagnostics: [{code: kernel-crash, at: [recurse], says: stack overflow}]
kernel: crashes.cpp
entry: recursion
args: {level: 1}
