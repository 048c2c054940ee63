# What it does not state is as on the 950DT_9582.
version: 1
extends: 950DT_9582
name: 950DT_9592
description: Ascend 950DT, 36 cube and 72 vector cores, 96 GiB
calibrated: false
clock_mhz: {value: 1800, documented: platform file}

cores:
  vector:
    count: {value: 72, documented: platform file}
  cube:
    count: {value: 36, documented: platform file}
