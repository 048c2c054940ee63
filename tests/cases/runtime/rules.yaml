test:
  name: a second TPipe gives out buffers while the first has some
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: second, says: only one TPipe}
kernel: rules.cpp
entry: pipes
block_dim: 1
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a second TPipe may follow Destroy
kernel: rules.cpp
entry: pipes
block_dim: 1
args: {which: 1}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a second TPipe may follow DestroyWithoutPipeAll
kernel: rules.cpp
entry: pipes
block_dim: 1
args: {which: 2}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a TPipe that another is assigned to is no second one
kernel: rules.cpp
entry: pipes
block_dim: 1
args: {which: 3}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: the limits of pools, queues and the SPM buffer
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: warning, at: wide, says: at most 16}
    - {code: bad-parameter, severity: error, at: fifth, says: bufIDSize}
    - {code: bad-parameter, severity: warning, at: configured, says: TQueConfig}
    - {code: bad-parameter, severity: warning, at: spill, says: ends at 96 of 64}
    - {code: bad-parameter, severity: warning, at: release, says: ReleaseEventID}
    - {code: buffer-overflow, at: too_many, says: at most 64}
kernel: rules.cpp
entry: buffers
block_dim: 1
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: modes outlive the kernel, and Init does not reset them
  diagnostics:
    - {code: state-left-on, severity: warning, at: atomic, says: SetAtomicAdd}
    - {code: state-left-on, severity: warning, at: counter, says: SetMaskCount}
kernel: rules.cpp
entry: modes
block_dim: 1
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: InitSocState turns the modes off
kernel: rules.cpp
entry: modes
block_dim: 1
args: {which: 1}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: Reset turns the modes off
kernel: rules.cpp
entry: modes
block_dim: 1
args: {which: 2}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: on the 310P InitSocState leaves the mask's mode alone
  diagnostics:
    - {code: state-left-on, severity: warning, at: counter}
kernel: rules.cpp
entry: modes
chip: 310P3
block_dim: 1
args: {which: 1}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: rules between cores that need not change a result
  diagnostics:
    - {code: bad-parameter, severity: warning, at: scratch, says: it has 32 for 2 cores}
    - {code: bad-parameter, severity: warning, at: block, says: blockIdx}
    - {code: bad-parameter, severity: warning, at: id, says: it is 17}
    - {code: bad-parameter, severity: warning, at: partner, says: only vector cores}
kernel: rules.cpp
entry: barriers
kernel_type: vector
block_dim: 2
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: zeros, output: true}}
---
test:
  name: a shape cuts a dump short, and the chip leaves some dumps out
  diagnostics:
    - {code: bad-parameter, severity: warning, at: large, says: 30724}
    - {code: bad-parameter, severity: warning, at: fractal, says: must be in}
  prints:
    - "[8, 9]"
    - "[[0, 1],\n [2, 3]]"
kernel: rules.cpp
entry: dumps
kernel_type: vector
block_dim: 1
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a list is checked against its length
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: warning, at: extent, says: 1 tensors in 32 bytes}
    - {code: bad-parameter, severity: error, at: index, says: no tensor 1}
  prints:
    - "tensor 0 of 5, value 3"
kernel: rules.cpp
entry: lists
block_dim: 1
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: GetDesc needs a place for the shape
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: warning, at: extent}
    - {code: bad-parameter, severity: error, at: shape, hint: SetShapeAddr}
kernel: rules.cpp
entry: lists
block_dim: 1
args: {which: 1}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: SyncAll<false> needs cube cores
  status: failed
  diagnostics:
    - {code: bad-parameter, at: kinds, says: only vector cores}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: usedCores is above the launch
  status: failed
  diagnostics:
    - {code: bad-parameter, at: used, says: it is 3}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 1}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a flag in GM needs all blocks at once
  status: failed
  diagnostics:
    - {code: bad-parameter, at: rounds, says: of its 100 blocks}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 100
args: {which: 2}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: an event id is below 8
  status: failed
  diagnostics:
    - {code: bad-parameter, at: event, says: it is 8}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 3}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: mode 4 is for later chips
  status: failed
  diagnostics:
    - {code: bad-parameter, at: mode, says: modeId}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 4}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a cross-core flag is not set on PIPE_S
  status: failed
  diagnostics:
    - {code: bad-parameter, at: pipe, says: PIPE_S}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 5}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: an Atlas A2 cannot spill to L1
  status: failed
  diagnostics:
    - {code: bad-parameter, at: l1, says: must be in GM}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 6}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a pool needs InitBufPool
  status: failed
  diagnostics:
    - {code: bad-parameter, at: pool, says: InitBufPool}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 7}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a pool has one memory
  status: failed
  diagnostics:
    - {code: bad-parameter, at: pool, says: same memory}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 8}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: GetValue cannot reach L1
  status: failed
  diagnostics:
    - {code: bad-parameter, at: element, says: L1}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 9}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a flag does not end at PIPE_ALL
  status: failed
  diagnostics:
    - {code: bad-parameter, at: all, says: PIPE_ALL}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 10}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a GroupBarrier's index is within its group
  status: failed
  diagnostics:
    - {code: bad-parameter, at: group, says: group of 2}
kernel: rules.cpp
entry: fatal
kernel_type: vector
block_dim: 1
args: {which: 11}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: the 310P has no hardware SyncAll
  status: failed
  diagnostics:
    - {code: bad-parameter, at: kinds, says: no hardware flags}
kernel: rules.cpp
entry: fatal
chip: 310P3
block_dim: 1
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: the 310P has no Async
  status: failed
  diagnostics:
    - {code: bad-parameter, at: async, says: no separate}
kernel: rules.cpp
entry: fatal
chip: 310P3
block_dim: 1
args: {which: 12}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: the 910A has 4 event ids
  status: failed
  diagnostics:
    - {code: bad-parameter, at: fewer, says: has 4 ids}
kernel: rules.cpp
entry: fatal
chip: 910A
block_dim: 1
args: {which: 13}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: a queue's buffers lie at the given addresses
  prints:
    - "at 4096, 16 elements\n1 enqueued, vacant 1, idle 1\nat 1024, 32 elements\n2 enqueued, vacant 0, idle 0"
    - "tag 40 holds 1\ntag 41 holds 17\nids 2 0 1, next buffer at 0"
kernel: rules.cpp
entry: placed
kernel_type: vector
block_dim: 1
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: views, the manual's examples of Crd2Idx, and the guide's sizes
  prints:
    - "rest at 256, part at 64 with 32 of 8, in VECCALC 1\n256 in L1\nindices 129 33"
    - "sizes 196352 524032 65536 65536 131072 1024"
kernel: rules.cpp
entry: views
kernel_type: vector
block_dim: 1
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
---
test:
  name: each kind of core learns where it runs
  prints:
    - "kind 1: version 220, ratio 1 of 1, slice 32\nengine 1 on 1\npadding 0"
    - "kind 2: version 220, ratio 2 of 2, slice 32\nengine 2 on 2\nworkspace 1, block 32, supported 1 0, barrier 3072"
    - "desc_id is 65577, time_stamp is 5"
kernel: rules.cpp
entry: surroundings
kernel_type: mix_1_2
block_dim: 2
args: {which: 0}
workspace: 256
tensors: {x: {dtype: int32, shape: [64], init: arange, output: true}}
