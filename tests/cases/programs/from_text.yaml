test:
  name: a program compiles a kernel from text, and launches it by handle
  program: [from_text.cpp]
  prints: ["176003 store.asc:4: ", "stored 142\n"]
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [first], says: TERM}
