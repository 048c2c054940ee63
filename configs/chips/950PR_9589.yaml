# Ascend 950PR, 64 vector cores. What it does not state is as on the 910B1.
version: 1
extends: 910B1
name: 950PR_9589
description: Ascend 950PR, 32 cube and 64 vector cores, 128 GiB
calibrated: false
ranges: null
npu_arch: 3510
cce_aicore: 310
clock_mhz: {value: 1650, documented: platform file}

cores:
  vector:
    count: {value: 64, documented: platform file}
    buffers:
      UB: {value: 256 KiB, documented: architecture specification}
  cube:
    count: {value: 32, documented: platform file}
    buffers:
      L0C: {value: 256 KiB, documented: architecture specification}
      BT: {value: 4 KiB, documented: architecture specification}
      FB: {value: 4 KiB, documented: architecture specification}

# The top 8 KiB of UB are the stack of vector functions and the API's scratch space.
reserved_ub: {value: 8 KiB, documented: architecture specification}

banks:
  groups: {value: 8, documented: migration guide}
  ways: {value: 2, documented: bank conflict example}
  layer: {value: 256 KiB, documented: bank conflict example}
  copy_conflict: {value: 0.2, assumed: a group serves a read and a write at once}

vector_pipe:
  partial_repeat: {value: 0, assumed: a vector function masks its last repeat}
  chained_count: {value: 0, assumed: each call is a vector function of its own}

# Each tensor call is a vector function, which takes a while to start and to drain.
vector:
  binary: {value: [24, 1, 1], fitted: vector time of 950-add-2 against 950-add-3}
  multiply: {value: [25, 1, 1], assumed: as binary}
  exp: {value: [36, 4, 2], assumed: as binary with the rates of the 910B1}
  function: {value: [60, 24, 12], assumed: some twenty register instructions on two ports}

memory:
  hbm_rate: {value: 1640 GB/s, fitted: MTE2 time of 950-ub-3}
  l2_rate: {value: 5200 GB/s, documented: best practice examples}
  capacity: {value: 128 GiB, documented: platform file}
  l2_capacity: {value: 128 MiB, documented: platform file}
