# The part for decoding and training, with faster memory. What it does not state is as on the 950PR_9589.
version: 1
extends: 950PR_9589
name: 950DT_9582
description: Ascend 950DT, 32 cube and 64 vector cores, 96 GiB
calibrated: false

memory:
  capacity: {value: 96 GiB, documented: platform file}
  hbm_rate: {value: 4200 GB/s, assumed: that of the 950PR_9589 in the ratio of the platform files}
