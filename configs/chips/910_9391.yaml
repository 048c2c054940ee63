# One die of an Atlas A3, which has the 910B1's cores. Uncalibrated: its costs are the 910B1's, and no measurement is known to
# be of this chip.
version: 1
extends: 910B1
name: 910_9391
description: Atlas A3, 24 cube and 48 vector cores, 64 GiB
calibrated: false
soc: Ascend910_93
