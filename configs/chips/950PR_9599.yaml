# What it does not state is as on the 950PR_9589.
version: 1
extends: 950PR_9589
name: 950PR_9599
description: Ascend 950PR, 36 cube and 72 vector cores, 128 GiB
calibrated: false
clock_mhz: {value: 1800, documented: platform file}

cores:
  vector:
    count: {value: 72, documented: platform file}
  cube:
    count: {value: 36, documented: platform file}
