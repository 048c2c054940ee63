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
  diagnostics:
    - {code: not-on-device, at: [recurse], says: cannot recurse}
    - {code: kernel-crash, at: [recurse], says: stack overflow}
kernel: crashes.cpp
entry: recursion
args: {level: 1}
---
test:
  name: a call through a null pointer gives its line
  status: failed
  diagnostics: [{code: kernel-crash, at: [call], says: null pointer}]
kernel: crashes.cpp
entry: call_to
args: {address: 0}
---
test:
  name: a pointer with its high bits set is not taken for null
  status: failed
  diagnostics: [{code: kernel-crash, at: [store], says: invalid pointer}]
kernel: crashes.cpp
entry: null_store
args: {address: 0x00f0f0f0f0f0f0f0}
