test:
  name: freed device memory is free again
  program: [memory.asc]
  arguments: [rounds]
---
test:
  name: a memset to zero and a copy of zeros change just their own bytes
  program: [memory.asc]
  arguments: [zeros]
  prints: ["1010101 0 0 0 1010101 "]
---
test:
  name: reused memory has nothing of its last owner
  program: [memory.asc]
  arguments: [reuse]
  prints: [first word 0]
  diagnostics: [{code: output-not-written, severity: warning, says: 64 of the 64 bytes}]
---
test:
  name: a use after free is reported after many other allocations
  program: [memory.asc]
  arguments: [stale]
  status: failed
  diagnostics: [{code: gm-out-of-bounds, at: [load], says: in no GM allocation}]
---
test:
  name: no host buffer is taken for device memory
  program: [memory.asc]
  arguments: [pinned]
---
test:
  name: a kernel cannot load through a pointer to host memory
  program: [memory.asc]
  arguments: [host]
  status: failed
  diagnostics: [{code: gm-out-of-bounds, at: [show], hint: host memory}]
---
test:
  name: a kernel of the CPU twin can
  program: [memory.asc]
  arguments: [twin]
  prints: ["word 7, number 12"]
---
test:
  name: a number that is passed as a pointer arrives unchanged
  program: [memory.asc]
  arguments: [number]
  prints: ["word 7, number 12"]
