# What it does not state is as on the 950PR_958b.
version: 1
extends: 950PR_958b
name: 950PR_957b
description: Ascend 950PR, 28 cube and 56 vector cores, 112 GiB
calibrated: false

cores:
  vector:
    count: {value: 56, documented: platform file}
  cube:
    count: {value: 28, documented: platform file}
