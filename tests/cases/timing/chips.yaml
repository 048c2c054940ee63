test:
  name: ascend910b picks the 910B1
  options: [--chip, ascend910b]
  prints: on 910B1, 1 block
kernel: measured.cpp
entry: repeat_one
args: {which: 0}
---
test:
  name: ascend910_93 picks the 910_9382
  options: [--chip, ascend910_93]
  prints: on 910_9382, 1 block
kernel: measured.cpp
entry: repeat_one
args: {which: 0}
---
test:
  name: Ascend910_9362 picks the 910_9362
  options: [--chip, Ascend910_9362]
  prints: on 910_9362, 1 block
kernel: measured.cpp
entry: repeat_one
args: {which: 0}
