test:
  name: an output must be wholly written
  status: failed
  diagnostics: [{code: output-not-written, says: ["4 of", "8"]}]
kernel: entries.cpp
entry: copy
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  y: {dtype: int32, shape: [12], output: true}
---
test:
  name: an output with contents may be written in part
kernel: entries.cpp
entry: copy
tensors:
  x: {dtype: int32, shape: [8], init: 5}
  y: {dtype: int32, shape: [12], init: 5, formula: "5"}
---
test:
  name: an unwritten output does not pass for zeros without the checks
  options: [--no-checks]
  status: failed
  diagnostics: [{code: mismatch}]
  summary: {/outputs/y/mismatches: 4}
kernel: entries.cpp
entry: copy
tensors:
  x: {dtype: int32, shape: [8], init: zeros}
  y: {dtype: int32, shape: [12], formula: "0"}
---
test:
  name: timing-only checks no values
  options: [--timing-only]
  summary: {/outputs/y/checked: false, /launches/0/instructions: 2}
kernel: entries.cpp
entry: copy
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  y: {dtype: int32, shape: [8], formula: x + 1}
---
test:
  name: timing-only starts again when the kernel reads tensor data
  options: [--timing-only]
  prints: [the first value is 42, was restarted]
kernel: entries.cpp
entry: reads_data
tensors:
  x: {dtype: int32, shape: [8], init: 42}
  y: {dtype: int32, shape: [8], formula: x}
---
test:
  name: an endless kernel ends at the timeout
  options: [--timeout, 0.2, --no-trace]
  status: limit
  diagnostics: [{code: limit}]
  summary: {/outputs/y/checked: false}
kernel: entries.cpp
entry: endless
tensors:
  x: {dtype: int32, shape: [8], init: 42}
  y: {dtype: int32, shape: [8], formula: x}
---
test:
  name: with its wait the vector unit sees the loaded values
  options: [--no-checks]
  summary: {/outputs/y/checked: true}
kernel: hand_synchronised.cpp
auto_sync: false
defines: {WAIT_FOR_LOAD: 1}
tensors:
  x: {dtype: float, shape: [256], init: arange}
  y: {dtype: float, shape: [256], formula: 2 * x}
---
test:
  name: removing the wait changes every value
  options: [--no-checks]
  status: failed
  diagnostics: [{code: mismatch}]
  summary: {/outputs/y/mismatches: 256}
kernel: hand_synchronised.cpp
auto_sync: false
tensors:
  x: {dtype: float, shape: [256], init: arange}
  y: {dtype: float, shape: [256], formula: 2 * x}
---
test:
  name: a NaN among exact values is not called an error of zero
  status: failed
  diagnostics: [{code: mismatch, says: "in 1 of them, a value is NaN"}]
  prints: ["1 of 8 values are wrong (NaN or infinity"]
  summary: {/outputs/y/max_abs_error: 1.7976931348623157e+308}
kernel: entries.cpp
entry: copy
tensors:
  x: {dtype: float, shape: [8], init: [1, 1, 1, .nan, 1, 1, 1, 1]}
  y: {dtype: float, shape: [8], formula: "1"}
---
test:
  name: an empty output is not called right
  prints: ["y: has no values"]
kernel: entries.cpp
entry: idle
tensors:
  y: {dtype: float, shape: [0, 8], formula: "1"}
---
test:
  name: an entry of suppress that hides nothing is named
  prints: ["`suppress` hid nothing with: race at entries.cpp:3"]
kernel: entries.cpp
entry: copy
suppress: [{code: race, at: "entries.cpp:3"}]
tensors:
  x: {dtype: int32, shape: [8], init: arange}
  y: {dtype: int32, shape: [8], formula: x}
