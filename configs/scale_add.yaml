# An operator project. Its tiling function cuts any length to fit the chip: try --set params.N=7, or --chip 910B4.
version: 1
kernel: ../kernels/scale_add
params: {N: 1000003}
attrs: {alpha: 0.5}
tensors:
  x: {dtype: half, shape: [$N], init: random}
  y: {dtype: half, shape: [$N], init: random}
  z: {dtype: half, shape: [$N], output: true, formula: 0.5 * x + y}
