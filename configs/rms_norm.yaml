# RMS normalisation of rows of 1024 halves. Try --set tiling.rowsPerTile=1.
version: 1
kernel: ../kernels/rms_norm/rms_norm.cpp
reference: ../kernels/rms_norm/rms_norm.py
block_dim: 4
params: {ROWS: 60, COLUMNS: 1024}
tiling: {rows: $ROWS, columns: $COLUMNS, rowsPerTile: 8, epsilon: 1e-6}
tensors:
  x: {dtype: half, shape: [$ROWS, $COLUMNS], init: random}
  gamma: {dtype: half, shape: [$COLUMNS], init: random}
  y: {dtype: half, shape: [$ROWS, $COLUMNS], output: true}
