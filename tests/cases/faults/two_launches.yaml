test:
  name: launches order one another, and uninitialised data that stays on the device is silent
  program: [two_launches.asc]
---
test:
  name: uninitialised data that a program copies to the host is a warning
  program: [two_launches.asc]
  arguments: [all]
  diagnostics:
    - {code: uninit-reaches-gm, severity: warning, at: half_written, says: [elements 4 to 7, every 8 elements]}
