test:
  name: the example program checks its own values
  program: [../../../kernels/relu_program/relu.asc]
  prints: [0 of 65536 values are wrong]
