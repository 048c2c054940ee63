# A 910B1 at a lower clock. Uncalibrated: its costs are the 910B1's, and no measurement is known to be of this chip.
version: 1
extends: 910B1
name: 910B2
description: Atlas A2, 24 cube and 48 vector cores, 64 GiB
calibrated: false
clock_mhz: {value: 1800, documented: platform file}
