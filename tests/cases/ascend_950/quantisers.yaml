test: {name: "the 950's further forms of the quantisers and of Transpose"}
chip: 950PR_9589
kernel: quantisers.cpp
entry: quantisers
reference: quantisers.py
params: {entry: quantisers}
tensors:
  out: {dtype: float, shape: [18, 320], output: true, rtol: 0, atol: 0}
---
test:
  name: "the 950 ignores srcInnerPad in a broadcast, and a quantiser's last partial row"
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [padded], says: srcInnerPad}
    - {code: bad-parameter, severity: warning, at: [rows], says: a multiple of n}
chip: 950PR_9589
kernel: quantisers.cpp
entry: ignored
reference: quantisers.py
params: {entry: ignored}
tensors:
  out: {dtype: float, shape: [2, 320], output: true, rtol: 0, atol: 0}
---
test:
  name: "host code is told the 950's scratch sizes"
  program: [scratch_sizes.cpp]
  options: [--chip, ascend950]
  # By hand: 1024 * (7 + 4 + 4) + 512; 1024 * 5 + 512; 4096 * 4 + 32 * 15 + 512; 8 * 1024 + 32; 4 * 128 + 4 * 10.
  prints: [sort 15872 5632 8000, top 17376, sine 0 8224, power 12000 6, norm 552 0, transpose 1 10 100]
