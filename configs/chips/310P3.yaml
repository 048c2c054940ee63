# Atlas 300I inference cards. Each core has the cube and the vector unit under one scalar unit, and no Fixpipe: products
# leave L0C through UB. The chip's seven further vector cores are not modelled.
# Uncalibrated: no timing of this chip is published, so whatever is not set here is the 910B1's, and times are rough.
version: 1
extends: 910B1
name: 310P3
description: Atlas 300I, 8 cores with cube and vector units
calibrated: false
ranges: null
npu_arch: 2002
cce_aicore: 200
clock_mhz: {value: 1060, documented: platform file}
inf_nan: false
system_workspace: {value: 2 MiB, documented: workspace guide}

cores:
  vector:
    count: {value: 8, documented: platform file}
    queues:
      MTE1: {value: 32, assumed: as on the 910B1}
      CUBE: {value: 32, assumed: as on the 910B1}
    buffers:
      UB: {value: 256 KiB, documented: platform file}
      L1: {value: 1 MiB, documented: platform file}
      L0A: {value: 64 KiB, documented: platform file}
      L0B: {value: 64 KiB, documented: platform file}
      L0C: {value: 256 KiB, documented: platform file}
  cube:
    count: 0

banks:
  groups: {value: 0, assumed: its banks are not published so no conflict is charged}

cube:
  l0a_rate: {value: 512, documented: platform file}
  l0b_rate: {value: 256, documented: platform file}

memory:
  capacity: {value: 24000000000, documented: platform file}
  l2_capacity: {value: 16 MiB, documented: platform file}
  l2_rate: {value: 912, assumed: the platform file's 114 for each core}
  hbm_rate: {value: 136, assumed: the platform file's 17 for each core}
  load:
    rate: {value: 114, documented: platform file}
  store:
    rate: {value: 114, documented: platform file}
