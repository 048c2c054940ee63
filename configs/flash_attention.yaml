# FlashAttention on cube and vector cores together, before tuning. docs/attention.md tunes it.
version: 1
kernel: ../kernels/flash_attention/flash_attention.cpp
reference: ../kernels/flash_attention/reference.py
block_dim: 24
params: {HEADS: 3, LENGTH: 1024}
defines: {BLOCK_Q: 128, BLOCK_KV: 64, AHEAD: 0}
args: {heads: $HEADS, length: $LENGTH}
workspace: 18874368  # enough for 24 blocks with three slots of the largest size
tensors:
  q: {dtype: half, shape: [$HEADS, $LENGTH, 128], init: random, range: [-2, 2]}
  k: {dtype: half, shape: [$HEADS, $LENGTH, 128], init: random, range: [-2, 2]}
  v: {dtype: half, shape: [$HEADS, $LENGTH, 128], init: random, range: [-1, 1]}
  out: {dtype: half, shape: [$HEADS, $LENGTH, 128], output: true, rtol: 1e-3, atol: 3e-4}
