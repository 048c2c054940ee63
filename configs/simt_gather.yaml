# A gather by SIMT threads on the Ascend 950. Try --set defines.THREADS=64.
version: 1
kernel: ../kernels/simt_gather/simt_gather.cpp
chip: 950PR_9589
block_dim: 8
params: {N: 65536}
defines: {THREADS: 1024}
args: {count: $N}
reference: ../kernels/simt_gather/reference.py
tensors:
  table: {dtype: float, shape: [100000], init: random}
  places: {dtype: uint32, shape: [$N], init: random, range: [0, 99999]}
  picked: {dtype: float, shape: [$N], output: true, rtol: 0, atol: 0}
