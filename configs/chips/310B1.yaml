# Atlas 200I/500 A2, the chip of small boards. One core has both the cube and the vector unit, under one scalar unit.
# Uncalibrated: no timing of this chip is published, so whatever is not set here is the 910B1's, and times are rough.
version: 1
extends: 910B1
name: 310B1
description: Atlas 200I/500 A2, one core with cube and vector units
calibrated: false
ranges: null
npu_arch: 3002
cce_aicore: 300
clock_mhz: {value: 1224, documented: platform file}
system_workspace: {value: 2 MiB, documented: GetLibApiWorkSpaceSize}

cores:
  vector:
    count: {value: 1, documented: platform file}
    queues:
      MTE1: {value: 32, assumed: as on the 910B1}
      CUBE: {value: 32, assumed: as on the 910B1}
      FIXP: {value: 32, assumed: as on the 910B1}
    buffers:
      # The platform file gives 248 KiB for kernels and 256 KiB in all. The difference is reserved_ub.
      UB: {value: 256 KiB, documented: platform file}
      L1: {value: 1 MiB, documented: platform file}
      L0A: {value: 64 KiB, documented: platform file}
      L0B: {value: 64 KiB, documented: platform file}
      L0C: {value: 128 KiB, documented: platform file}
      BT: {value: 1 KiB, assumed: as on the 910B1}
      FB: {value: 2 KiB, assumed: as on the 910B1}
  cube:
    count: 0

banks:
  groups: {value: 0, assumed: its banks are not published so no conflict is charged}

memory:
  capacity: {value: 32 GiB, documented: platform file}
  l2_capacity: {value: 4 MiB, documented: platform file}
  hbm_rate: {value: 17, documented: platform file}
  load:
    rate: {value: 256, documented: platform file}
  store:
    rate: {value: 128, documented: platform file}
