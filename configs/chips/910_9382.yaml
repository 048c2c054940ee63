# A 910_9391 at a lower clock. Uncalibrated: loops of single instructions were measured on it, but no whole kernel.
version: 1
extends: 910_9391
name: 910_9382
description: Atlas A3, 24 cube and 48 vector cores, 64 GiB
calibrated: false
clock_mhz: {value: 1800, documented: platform file}
