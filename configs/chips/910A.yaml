# The first Atlas training series. Its cores are like the 310P3's, with half as many event ids.
# Uncalibrated: no timing of this chip is published, so times are rough.
version: 1
extends: 310P3
name: 910A
description: Atlas 800, 32 cores with cube and vector units
calibrated: false
npu_arch: 1001
cce_aicore: 100
clock_mhz: {value: 1000, documented: platform file}
event_ids: {value: 4, documented: SetFlag page}

cores:
  vector:
    count: {value: 32, documented: platform file}

memory:
  capacity: {value: 32 GiB, assumed: the platform file leaves it blank}
  l2_capacity: {value: 32 MiB, documented: platform file}
  l2_rate: {value: 3520, assumed: the platform file's 110 for each core}
  hbm_rate: {value: 1024, assumed: the platform file's 32 for each core}
  load:
    rate: {value: 110, documented: platform file}
  store:
    rate: {value: 64, documented: platform file}
