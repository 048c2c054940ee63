test:
  name: an output gets its shape from an input's value, and the script gets a default
  summary: {/outputs/y/elements: 144, /outputs/y/checked: true}
kernel: repeat_rows
reference: repeat_rows.py
tensors:
  x: {dtype: float, shape: [2, 24], init: arange}
  times: {dtype: int32, shape: [1], init: 3}
  y: {output: true}
---
test:
  name: attributes are given by position, and one of them decides the dtype
  summary: {/outputs/y/elements: 144, /outputs/y/checked: true}
kernel: repeat_rows
attrs: [null, true]
tensors:
  x: {dtype: float, shape: [2, 24], init: arange}
  times: {dtype: int32, shape: [1], init: 3}
  y: {formula: floor(i / 72) * 60 + floor(i % 24 * factor)}
---
test:
  name: too many attributes by position are refused
  status: invalid
  diagnostics: [{code: invalid-input, says: "RepeatRows has only factor, whole"}]
kernel: repeat_rows
attrs: [1.0, true, 3]
tensors:
  x: {dtype: float, shape: [2, 24], init: arange}
  times: {dtype: int32, shape: [1], init: 3}
  y: {output: true}
---
test:
  name: a stated shape that differs from the inferred one gets a note
  status: failed
  diagnostics: [{code: output-not-written}]
  prints: ["inference gives [6, 24]"]
kernel: repeat_rows
tensors:
  x: {dtype: float, shape: [2, 24], init: arange}
  times: {dtype: int32, shape: [1], init: 3}
  y: {dtype: float, shape: [8, 24], output: true}
---
test:
  name: a failing inference is reported at its line
  status: failed
  diagnostics: [{code: tiling-failed, says: [shape inference, times must be positive]}]
kernel: repeat_rows
tensors:
  x: {dtype: float, shape: [2, 24], init: arange}
  times: {dtype: int32, shape: [1], init: 0}
  y: {output: true}
---
test:
  name: inference that does not compile leaves a run with stated shapes alone
kernel: repeat_rows
defines: {BROKEN_INFERENCE: 1}
reference: repeat_rows.py
tensors:
  x: {dtype: float, shape: [2, 24], init: arange}
  times: {dtype: int32, shape: [1], init: 3}
  y: {dtype: float, shape: [6, 24], output: true}
---
test:
  name: inference that does not compile is reported if a shape is missing
  status: invalid
  diagnostics: [{code: compile-error, hint: give each output its `shape`}]
kernel: repeat_rows
defines: {BROKEN_INFERENCE: 1}
tensors:
  x: {dtype: float, shape: [2, 24], init: arange}
  times: {dtype: int32, shape: [1], init: 3}
  y: {dtype: float, output: true}
