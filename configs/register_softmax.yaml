# A softmax in the registers of an Ascend 950, over rows of 2,000 floats.
version: 1
kernel: ../kernels/register_softmax/register_softmax.cpp
reference: ../kernels/softmax/softmax.py
chip: ascend950
block_dim: 8
args: {rows: 8, width: 2000}
tensors:
  x: {dtype: float, shape: [64, 2000], init: random, range: [-4, 4]}
  y: {dtype: float, shape: [64, 2000], output: true, atol: 0}
