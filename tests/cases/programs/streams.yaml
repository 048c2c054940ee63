test:
  name: copies, other streams and frees do not wait for a launch
  program: [streams.asc]
  arguments: [race]
  status: failed
  diagnostics:
    - {code: host-race, severity: error, at: [read, launch], says: aclrtMemcpy reads bytes 0 to 31}
    - {code: host-race, severity: error, at: [refill, launch], says: which reads them}
    - {code: host-race, severity: error, at: [other, launch], hint: aclrtStreamWaitEvent}
    - {code: host-race, severity: warning, at: [free, launch]}
    - {code: host-race, severity: error, at: [clear, default], says: aclrtMemsetAsync writes bytes 0 to 3}
---
test:
  name: events, pageable copies and the end of a stream give order
  program: [streams.asc]
  arguments: [order]
  prints: ["pinned 1010101, pageable 5"]
---
test:
  name: launches on two streams overlap if the cores suffice for both
  program: [streams.asc]
  arguments: [overlap]
  options: [--chip, 910B1]
  prints: ["1 2\n", different streams overlap]
---
test:
  name: host code cannot touch device memory
  program: [streams.asc]
  arguments: [direct]
  status: failed
  diagnostics: [{code: kernel-crash, at: [direct], says: accesses byte 8, hint: aclrtMemcpy}]
---
test:
  name: on the 310B it can
  program: [streams.asc]
  arguments: [direct]
  options: [--chip, 310B1]
---
test:
  name: host code reads an asynchronous copy too early
  program: [streams.asc]
  arguments: [early]
  status: failed
  diagnostics: [{code: host-race, at: [early, fill]}]
---
test:
  name: calls fail until there is a context
  program: [streams.asc]
  arguments: [unset]
  prints: ["107002 107002 107002 0 aclrtCreateStream fails"]
  diagnostics: [{code: bad-parameter, severity: warning, at: [unset], hint: aclrtSetDevice}]
---
test:
  name: the runtime answers questions about the device, contexts, events and memory
  program: [streams.asc]
  arguments: [ask]
  options: [--chip, 910B1]
  prints:
    - "Ascend910B1: device 0 of 1, 48 cores, host 1\nhalf 3e00 -2 2\ncontext 1 0 0\nevent 1 0 0"
    - "took 96, rows 1010101 0 1010101\ncopy 207000"
  diagnostics: [{code: bad-parameter, severity: warning, at: [within_host]}]
---
test:
  name: host code changes the source of an asynchronous copy too early
  program: [streams.asc]
  arguments: [reuse]
  status: failed
  diagnostics: [{code: host-race, severity: error, at: [upload], says: changes the source}]
---
test:
  name: SyncAll on two streams needs batch scheduling, unless both kernels fit
  program: [streams.asc]
  arguments: [meet]
  options: [--chip, 910B1]
  diagnostics: [{code: bad-parameter, severity: warning, at: [holds, starves], hint: __schedmode__(1)}]
---
test:
  name: a graph of two streams runs when it is replayed, and the host cannot wait during its capture
  program: [streams.asc]
  arguments: [replay]
  status: failed
  prints: ["0 2020202 3030303 "]
  diagnostics:
    - {code: bad-parameter, severity: error, at: [captured], says: is being captured}
