test:
  name: launches take template arguments, span lines and convert their arguments
  program: [launches.asc]
  arguments: [forms]
  prints: ["constructed <<<111.5 111.5>>> timed 1\ndestroyed"]
  summary:
    /launches/0/kernel: add_step<float, 1>
    /launches/0/block_dim: 4
    /launches/1/kernel: add_step<float, 10>
---
test:
  name: a kernel sees neither the host's globals nor an earlier launch's
  program: [launches.asc]
  arguments: [globals]
  prints: ["constructed number 0, null 1, seen 0\nnumber 1, null 1, seen 0\ndestroyed"]
---
test:
  name: a program gets values under --timing-only
  program: [launches.asc]
  arguments: [forms]
  options: [--timing-only]
  prints: ["111.5"]
---
test:
  name: exit runs the destructors and a code other than zero fails the run
  program: [launches.asc]
  arguments: [exit]
  status: failed
  prints: [destroyed]
  complains: [exit code 3]
---
test:
  name: a crash in host code is located
  program: [launches.asc]
  arguments: [crash]
  status: failed
  diagnostics: [{code: kernel-crash, at: [crash], says: the program crashed}]
---
test:
  name: an uncaught exception fails the run
  program: [launches.asc]
  arguments: [throw]
  status: failed
  diagnostics: [{code: kernel-crash, says: uncaught exception}]
---
test:
  name: an endless loop in host code ends at the timeout
  program: [launches.asc]
  arguments: [spin]
  options: [--timeout, 0.5]
  status: limit
  diagnostics: [{code: limit, at: [spin]}]
---
test:
  name: a copy past a device allocation is refused
  program: [launches.asc]
  arguments: [overrun]
  status: failed
  prints: [error 1]
  diagnostics: [{code: gm-out-of-bounds, at: [overrun], says: [1024 bytes, "aclrtMalloc at launches.asc:", has 256]}]
---
test:
  name: a count above the destination's size is refused
  program: [launches.asc]
  arguments: [room]
  status: failed
  diagnostics: [{code: bad-parameter, at: [room]}]
---
test:
  name: copying fresh device memory to the host gives a warning
  program: [launches.asc]
  arguments: [uninit]
  diagnostics: [{code: output-not-written, severity: warning}]
---
test:
  name: a kernel cannot be called like a function
  program: [launches.asc]
  arguments: [call]
  status: failed
  diagnostics: [{code: bad-parameter, at: [call]}]
---
test:
  name: a launch of no blocks is located
  program: [launches.asc]
  arguments: [blocks]
  status: failed
  diagnostics: [{code: bad-parameter, at: [blocks]}]
---
test:
  name: freeing twice is a warning
  program: [launches.asc]
  arguments: [twice]
  diagnostics: [{code: bad-parameter, severity: warning, at: [twice]}]
---
test:
  name: a kernel that reads freed memory is stopped at its own line
  program: [launches.asc]
  arguments: [freed]
  status: failed
  diagnostics: [{code: gm-out-of-bounds, at: [load]}]
---
test:
  name: a launch on a destroyed stream is refused
  program: [launches.asc]
  arguments: [stream]
  status: failed
  diagnostics: [{code: bad-parameter, at: [stream]}]
