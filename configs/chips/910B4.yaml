# The 32 GiB card: the 910B3's cores, with half its L2 and half its memory bandwidth.
version: 1
extends: 910B3
name: 910B4
description: Atlas A2, 20 cube and 40 vector cores, 32 GiB
calibrated: true
# The platform file says 1500, but profiles of real cards report this.
clock_mhz: {value: 1650, documented: profiler output}

memory:
  capacity: {value: 32 GiB, documented: platform file}
  l2_capacity: {value: 96 MiB, documented: platform file}
  hbm_rate: {value: 762 GB/s, assumed: half the 910B1's as the nominal rates are}
