# A 910B1 at a lower clock. Its costs in cycles are the 910B1's.
version: 1
extends: 910B1
name: 910B2
description: Atlas A2, 24 cube and 48 vector cores, 64 GiB
calibrated: false
clock_mhz: {value: 1800, documented: platform file}

memory:
  hbm_rate: {value: 838, assumed: the 910B1's bytes per second at this clock}
