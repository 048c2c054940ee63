test:
  name: a program's system workspace must have its full size
  program: [hosted.asc]
  arguments: [workspace]
  status: failed
  diagnostics: [{code: gm-out-of-bounds, severity: error, at: [workspace], says: it has 128 of}]
---
test:
  name: lost stores that nothing reads are a warning in a program
  program: [hosted.asc]
  arguments: [nobody]
  diagnostics: [{code: cache-line-shared, severity: warning, at: [note], says: nothing reads them}]
---
test:
  name: lost stores that the host reads are an error
  program: [hosted.asc]
  arguments: [host]
  status: failed
  diagnostics: [{code: cache-line-shared, severity: error, at: [note]}]
---
test:
  name: lost stores that a later kernel reads are an error
  program: [hosted.asc]
  arguments: [kernel]
  status: failed
  diagnostics: [{code: cache-line-shared, severity: error, at: [note]}]
