# What it does not state is as on the 950PR_9589.
version: 1
extends: 950PR_9589
name: 950PR_958b
description: Ascend 950PR, 32 cube and 64 vector cores, 112 GiB
calibrated: false

memory:
  capacity: {value: 112 GiB, documented: platform file}
  l2_capacity: {value: 112 MiB, documented: platform file}
  hbm_rate: {value: 1430 GB/s, assumed: that of the 950PR_9589 in the ratio of the platform files}
