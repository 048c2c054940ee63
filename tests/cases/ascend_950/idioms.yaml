test:
  name: a second FreeTensor of a mutex is a warning
  diagnostics:
    - {code: bad-free, severity: warning, at: [again]}
chip: 950PR_9589
kernel: idioms.cpp
entry: freed_twice
auto_sync: false
tensors:
  z: {dtype: float, shape: [64], formula: 2}
---
test:
  name: EnQue from VECCALC waits for the vector pipe
chip: 950PR_9589
kernel: idioms.cpp
entry: handed_over
auto_sync: false
args: {from_calc: 1}
tensors:
  z: {dtype: float, shape: [64], formula: 2}
---
test:
  name: EnQue from VECIN to VECOUT does not wait for the vector pipe
  status: failed
  diagnostics:
    - {code: race, at: [handed], says: V_MTE3}
chip: 950PR_9589
kernel: idioms.cpp
entry: handed_over
auto_sync: false
args: {from_calc: 0}
tensors:
  z: {dtype: float, shape: [64], init: zeros, output: true}
---
test:
  name: a scalar store with no flag to a vector call is a warning
  diagnostics:
    - {code: race, severity: warning, at: [added], says: S_V}
chip: 950PR_9589
kernel: idioms.cpp
entry: scalar_store
auto_sync: false
args: {computes: 1}
tensors:
  z: {dtype: float, shape: [64], formula: 2}
---
test:
  name: a scalar store with no flag to a copy is an error
  status: failed
  diagnostics:
    - {code: race, at: [copied], says: S_MTE3}
chip: 950PR_9589
kernel: idioms.cpp
entry: scalar_store
auto_sync: false
args: {computes: 0}
tensors:
  z: {dtype: float, shape: [64], init: zeros, output: true}
---
test:
  name: a gather after a scatter with no barrier is a warning
  diagnostics:
    - {code: race, severity: warning, at: [gathered], says: LocalMemBar}
chip: 950PR_9589
kernel: idioms.cpp
entry: scatter_add
auto_sync: false
tensors:
  z: {dtype: float, shape: [64], formula: 2}
---
test:
  name: a library call's configuration may be a static member of a class template
chip: 950PR_9589
kernel: idioms.cpp
entry: member_config
tensors:
  z: {dtype: float, shape: [64], formula: 2}
---
test:
  name: two cores write identical bytes, although threads change them next
  diagnostics:
    - {code: gm-race, severity: warning, at: [cleared], says: identical}
chip: 950PR_9589
kernel: idioms.cpp
entry: all_clear
block_dim: 2
tensors:
  z: {dtype: float, shape: [64], formula: 2}
