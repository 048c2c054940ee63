# What it does not state is as on the 950PR_9589. The 950-mmrelu cases were measured on a 950PR with these cores.
version: 1
extends: 950PR_9589
name: 950PR_9579
description: Ascend 950PR, 28 cube and 56 vector cores, 128 GiB
calibrated: true

cores:
  vector:
    count: {value: 56, documented: platform file}
  cube:
    count: {value: 28, documented: platform file}
