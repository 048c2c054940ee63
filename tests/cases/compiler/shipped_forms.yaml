test: {name: a kernel's own function wins over a call that only another chip has}
kernel: shipped_forms.cpp
entry: own_namesakes
tensors: {out: {dtype: float, shape: [8], output: true, formula: 6}}
---
test: {name: a local copy may name one type twice}
kernel: shipped_forms.cpp
entry: both_types_named
tensors: {out: {dtype: float, shape: [8], output: true, formula: 6}}
---
test: {name: marks for the device compiler change nothing}
kernel: shipped_forms.cpp
entry: without_code
tensors: {out: {dtype: float, shape: [8], output: true, formula: 6}}
---
test: {name: a discarded branch may name a missing member and a member's constructor may lack __aicore__}
kernel: shipped_forms.cpp
entry: late_member
tensors: {out: {dtype: float, shape: [8], output: true, formula: 6}}
