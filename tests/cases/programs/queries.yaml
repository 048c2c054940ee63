test:
  name: a program gets the synchronisation address, the chip's sizes and the host's 16-bit classes
  program: [queries.asc]
  summary: {/launches/0/kernel_type: mix_1_1}
  prints:
    - address relayed 1, status 0
    - Ascend910B1 has 24 and 48 cores, and 192 MiB
    - version 90100000, deterministic 1
    - half 2048 3 1.5 2 3555 11
    - brain 256 2.25 2 7f7f 1.5
---
test:
  name: host code that divides by zero in a function shared with kernels gets a warning and 0
  program: [queries.asc]
  arguments: [divide]
  diagnostics: [{code: undefined-result, severity: warning, at: [divide], says: host code}]
