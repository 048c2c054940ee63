# What it does not state is as on the 950DT_9582.
version: 1
extends: 950DT_9582
name: 950DT_9572
description: Ascend 950DT, 28 cube and 56 vector cores, 96 GiB
calibrated: false

cores:
  vector:
    count: {value: 56, documented: platform file}
  cube:
    count: {value: 28, documented: platform file}
