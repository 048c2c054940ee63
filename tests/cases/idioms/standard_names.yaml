test:
  name: the standard library's constants need no include
kernel: standard_names.cpp
block_dim: 1
tensors:
  z: {dtype: uint32, shape: [1], output: true, formula: 5}
