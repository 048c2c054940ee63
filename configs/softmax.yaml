# A softmax over rows of 500 halves. Try --set tiling.scratchBytes=3072.
version: 1
kernel: ../kernels/softmax/softmax.cpp
reference: ../kernels/softmax/softmax.py
block_dim: 4
params: {ROWS: 60, COLUMNS: 500}
tiling: {rows: $ROWS, columns: $COLUMNS, rowsPerTile: 8, scratchBytes: 49152}
tensors:
  x: {dtype: half, shape: [$ROWS, $COLUMNS], init: random, range: [-4, 4]}
  y: {dtype: half, shape: [$ROWS, $COLUMNS], output: true, atol: 1e-7}
