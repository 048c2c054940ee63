# Data reaches each kernel's loop by another route. The runner checks that --timing-only gives the same cycles.
test:
  name: time can follow tiling data in a tensor
kernel: steering.cpp
entry: from_tiling
tensors:
  x: {dtype: uint32, shape: [64], init: 5}
  y: {dtype: uint32, shape: [8], formula: "5"}
---
test:
  name: time can follow a raw pointer
kernel: steering.cpp
entry: from_pointer
tensors:
  x: {dtype: uint32, shape: [64], init: 5}
  y: {dtype: uint32, shape: [8], formula: "5"}
---
test:
  name: time can follow memcpy from GM
kernel: steering.cpp
entry: from_memcpy
suppress: [{code: not-on-device, reason: the device has no memcpy}]
tensors:
  x: {dtype: uint32, shape: [64], init: 5}
  y: {dtype: uint32, shape: [8], formula: "5"}
---
test:
  name: time can follow memcpy from UB
kernel: steering.cpp
entry: from_local_memcpy
suppress: [{code: not-on-device, reason: the device has no memcpy}]
tensors:
  x: {dtype: uint32, shape: [64], init: 5}
  y: {dtype: uint32, shape: [8], formula: "5"}
---
test:
  name: time can follow an atomic load
kernel: steering.cpp
entry: from_atomic_load
tensors:
  x: {dtype: uint32, shape: [64], init: 5}
  y: {dtype: uint32, shape: [8], formula: "5"}
---
test:
  name: time can follow a half that converts itself
kernel: steering.cpp
entry: from_half
tensors:
  x: {dtype: half, shape: [128], init: 5}
  y: {dtype: uint32, shape: [8], formula: "5"}
---
test:
  name: time can follow a value that it stored earlier
kernel: steering.cpp
entry: from_own_store
tensors:
  x: {dtype: uint32, shape: [64], init: 5}
  y: {dtype: uint32, shape: [8], formula: "5"}
---
test:
  name: time can follow the count of GatherMask
kernel: steering.cpp
entry: from_gather_mask
tensors:
  x: {dtype: uint32, shape: [64], init: 5}
  y: {dtype: uint32, shape: [8], formula: "5"}
---
test:
  name: an offset in the data can end the launch
  status: failed
  diagnostics: [{code: local-out-of-bounds, at: [gather]}]
kernel: steering.cpp
entry: from_gather_offsets
tensors:
  x: {dtype: uint32, shape: [64], init: 4000000}
  y: {dtype: uint32, shape: [8], formula: "5"}
---
test:
  name: a kernel that only stores scalars needs no values
  options: [--timing-only]
  summary: {/outputs/y/checked: false}
kernel: steering.cpp
entry: stores_only
tensors:
  x: {dtype: uint32, shape: [64], init: 5}
  y: {dtype: uint32, shape: [8], formula: "5"}
