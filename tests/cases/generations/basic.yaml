test:
  name: arithmetic and reductions
  chips: [310B1, 310P3, 910A, 950PR_9589]
kernel: basic.cpp
entry: everywhere
reference: expected.py
params: {entry: everywhere}
tensors:
  out: {dtype: half, shape: [31, 128], output: true, rtol: 4e-3, atol: 0}
---
test:
  name: the calls that came after the 910A
  chips: [310B1, 310P3, 950PR_9589]
kernel: basic.cpp
entry: after_910a
reference: expected.py
params: {entry: after_910a}
tensors:
  out: {dtype: half, shape: [15, 128], output: true, rtol: 0, atol: 0}
---
test:
  name: Copy, Gatherb and shifts
  chips: [310B1, 950PR_9589]
kernel: basic.cpp
entry: on_310b
reference: expected.py
params: {entry: on_310b}
tensors:
  out: {dtype: half, shape: [3, 128], output: true, rtol: 0, atol: 0}
---
test:
  name: CastDequant to bytes
  chips: [310P3, 950PR_9589]
kernel: basic.cpp
entry: on_310p
reference: expected.py
params: {entry: on_310p}
tensors:
  out: {dtype: half, shape: [1, 128], output: true, rtol: 0, atol: 0}
---
test:
  name: region proposals
  chips: [310P3, 910A]
kernel: basic.cpp
entry: proposals
reference: expected.py
params: {entry: proposals}
tensors:
  out: {dtype: half, shape: [2, 128], output: true, rtol: 0, atol: 0}
