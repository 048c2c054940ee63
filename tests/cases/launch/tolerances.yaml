test:
  name: a softmax in half passes by default
kernel: small_values.cpp
entry: softmax
args: {scale: 1, lost: 0}
reference: softmax.py
tensors:
  x: {dtype: half, shape: [4096], init: random}
  y: {dtype: half, shape: [4096], output: true}
---
test:
  name: zeros do not pass for a softmax
  status: failed
  diagnostics: [{code: mismatch, says: default atol}]
  summary: {/outputs/y/mismatches: 4096}
kernel: small_values.cpp
entry: softmax
args: {scale: 0, lost: 0}
reference: softmax.py
tensors:
  x: {dtype: half, shape: [4096], init: random}
  y: {dtype: half, shape: [4096], output: true}
---
test:
  name: a softmax that is 5% too large fails
  status: failed
  diagnostics: [{code: mismatch, says: default atol, hint: 1.05 times}]
kernel: small_values.cpp
entry: softmax
args: {scale: 1.05, lost: 0}
reference: softmax.py
tensors:
  x: {dtype: half, shape: [4096], init: random}
  y: {dtype: half, shape: [4096], output: true}
---
test:
  name: a softmax without its last block fails
  status: failed
  diagnostics: [{code: mismatch, says: default atol}]
  summary: {/outputs/y/mismatches: 16}
kernel: small_values.cpp
entry: softmax
args: {scale: 1, lost: 16}
reference: softmax.py
tensors:
  x: {dtype: half, shape: [4096], init: random}
  y: {dtype: half, shape: [4096], output: true}
---
test:
  name: tanh from exp passes near zero, where it loses most of its digits
kernel: small_values.cpp
entry: tanh_by_exp
tensors:
  x: {dtype: half, shape: [4096], range: [-0.005, 0.005]}
  y: {dtype: half, shape: [4096], formula: tanh(x)}
---
test:
  name: sums in half pass although some are near zero
kernel: small_values.cpp
entry: column_sums
reference: column_sums.py
tensors:
  x: {dtype: half, shape: [16, 256], range: [-10, 10]}
  y: {dtype: half, shape: [256], output: true}
