# The kernel of a program, launched without its main().
kernel: ../kernels/relu_program/relu.asc
entry: relu<float>
block_dim: 8
params: {N: 65536}
args: {length: $N}
tensors:
  x: {dtype: float, shape: [$N], init: random, range: [-10, 10]}
  y: {dtype: float, shape: [$N], output: true, formula: "max(x, 0)"}
