# Ascend 950PR, 64 vector cores. What it does not state is as on the 910B1.
version: 1
extends: 910B1
name: 950PR_9589
description: Ascend 950PR, 32 cube and 64 vector cores, 128 GiB
calibrated: false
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

memory:
  capacity: {value: 128 GiB, documented: platform file}
  l2_capacity: {value: 128 MiB, documented: platform file}
