# A reduction across cores, through the workspace and SyncAll. Try --set block_dim=49, one more than the chip has cores.
version: 1
kernel: ../kernels/total/total.cpp
block_dim: 16
params: {N: 300007}
args: {length: $N}
workspace: 4096
reference: ../kernels/total/reference.py
tensors:
  x: {dtype: float, shape: [$N], init: random, range: [0, 1]}
  sum: {dtype: float, shape: [1], output: true}
