test:
  name: an operator asks for the dynamic UB that its threads use
kernel: staged
chip: 950PR_9589
attrs: {bytes: 256}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [64], formula: x}
---
test:
  name: an operator that asks for too little dynamic UB overruns it
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, says: "the dynamic UB, which has 128"}
    - {code: local-out-of-bounds, says: reads}
    - {code: buffer-overflow, severity: warning, says: declares only 128}
kernel: staged
chip: 950PR_9589
attrs: {bytes: 128}
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [64], formula: x}
---
test:
  name: a run file's dynamic UB replaces the operator's
kernel: staged
chip: 950PR_9589
attrs: {bytes: 128}
dynamic_ub: 256
tensors:
  x: {dtype: int32, shape: [64], init: arange}
  z: {dtype: int32, shape: [64], formula: x}
