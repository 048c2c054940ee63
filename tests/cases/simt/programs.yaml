test:
  name: a program launches a grid of two dimensions with dynamic UB
  program: [program.asc]
  arguments: ["4"]
  options: [--chip, ascend950]
  prints: ["384 sines are right, and the squares add up to 384.0"]
---
test:
  name: a program's launch is held to the launch bound
  program: [program.asc]
  arguments: ["5"]
  options: [--chip, ascend950]
  status: failed
  diagnostics:
    - {code: too-many-threads, says: with 80 threads}
---
test:
  name: a function of another file takes a thread as long as one of its own
  program: [caller.asc, callee.asc]
  options: [--chip, ascend950]
  prints: ["99 and 99, in 10 tenths of the time", "the word is 7"]
