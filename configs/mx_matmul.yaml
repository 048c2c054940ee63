# A matrix product in MXFP8 on 4 cube cores of an Ascend 950. Try --set defines.BUFFER_NUM=1.
version: 1
chip: 950PR_9589
kernel: ../kernels/mx_matmul/mx_matmul.cpp
block_dim: 4
params: {M: 256, N: 512, K: 1024}
defines: {BUFFER_NUM: 2}
args: {m: $M, n: $N, k: $K}
reference: ../kernels/mx_matmul/reference.py
tensors:
  a: {dtype: fp8_e4m3fn, shape: [$M, $K], init: random}
  a_scales: {dtype: fp8_e8m0, shape: [$M, $(K / 32)], init: random}
  b: {dtype: fp8_e4m3fn, shape: [$N, $K], init: random}
  b_scales: {dtype: fp8_e8m0, shape: [$N, $(K / 32)], init: random}
  c: {dtype: float, shape: [$M, $N], output: true, atol: 1e-3}
