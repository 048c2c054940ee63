# A 910B2 with fewer cores. Uncalibrated: unit costs are published for it, but no whole kernel.
version: 1
extends: 910B2
name: 910B3
description: Atlas A2, 20 cube and 40 vector cores, 64 GiB
calibrated: false

cores:
  vector:
    count: {value: 40, documented: platform file}
  cube:
    count: {value: 20, documented: platform file}
