# Add in the registers of an Ascend 950: 8 x 16,000 floats on 8 cores. Try --set defines.BUFFER_NUM=1.
version: 1
kernel: ../kernels/register_add/register_add.cpp
chip: ascend950
block_dim: 8
defines: {BUFFER_NUM: 2}
args: {share: 16000, tile: 2000}
tensors:
  x: {dtype: float, shape: [8, 16000], init: random}
  y: {dtype: float, shape: [8, 16000], init: random}
  z: {dtype: float, shape: [8, 16000], output: true, formula: x + y}
