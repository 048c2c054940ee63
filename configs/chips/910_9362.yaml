# A 910_9391 with fewer cores and less L2. Uncalibrated: no measurement is known to be of this chip.
version: 1
extends: 910_9391
name: 910_9362
description: Atlas A3, 20 cube and 40 vector cores, 64 GiB
calibrated: false
# The platform file says 1500, but parts with 40 vector cores report this.
clock_mhz: {value: 1650, documented: profiler output}

cores:
  vector:
    count: {value: 40, documented: platform file}
  cube:
    count: {value: 20, documented: platform file}

memory:
  l2_capacity: {value: 168 MiB, documented: platform file}
