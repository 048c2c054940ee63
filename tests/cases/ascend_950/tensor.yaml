test: {name: "the old calls take wider types, and compute as registers do"}
chip: 950PR_9589
kernel: tensor.cpp
entry: wide_types
auto_sync: false
reference: expected.py
params: {entry: wide_types}
tensors:
  out: {dtype: float, shape: [30, 320], output: true, rtol: 1e-6, atol: 1e-6}
---
test: {name: "the tensor calls that only the 950 has"}
chip: 950PR_9589
kernel: tensor.cpp
entry: own_calls
auto_sync: false
reference: expected.py
params: {entry: own_calls}
tensors:
  out: {dtype: float, shape: [19, 320], output: true, rtol: 1e-6, atol: 1e-6}
---
test: {name: "the library calls of the 950"}
chip: 950PR_9589
kernel: tensor.cpp
entry: library_calls
auto_sync: false
reference: expected.py
params: {entry: library_calls}
tensors:
  out: {dtype: float, shape: [30, 320], output: true, rtol: 1e-6, atol: 1e-6}
---
test: {name: further calls that the 950 shares with the Atlas A2}
chip: 950PR_9589
kernel: tensor.cpp
entry: shared_calls
reference: expected.py
params: {entry: shared_calls}
tensors:
  out: {dtype: float, shape: [23, 320], output: true, rtol: 1e-5, atol: 1e-5}
