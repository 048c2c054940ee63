test: {name: an entry may call another entry}
kernel: device_dialect.cpp
entry: outer<3>
tensors: {out: {dtype: float, shape: [1], output: true, formula: 6}}
---
test: {name: a call with template arguments is found through its tensors}
kernel: device_dialect.cpp
entry: without_namespace
tensors: {out: {dtype: float, shape: [1], output: true, formula: 6}}
---
test: {name: a member may be specialised inside its class}
kernel: device_dialect.cpp
entry: specialised_in_class
tensors: {out: {dtype: float, shape: [1], output: true, formula: 6}}
---
test: {name: a lambda may be marked for the device}
kernel: device_dialect.cpp
entry: marked_lambda
tensors: {out: {dtype: float, shape: [1], output: true, formula: 6}}
---
test: {name: common names of the standard library need no header}
kernel: device_dialect.cpp
entry: implied_names
tensors: {out: {dtype: float, shape: [1], output: true, formula: 6}}
---
test: {name: a comment may start with an angle bracket}
kernel: device_dialect.cpp
entry: near_documentation
tensors: {out: {dtype: float, shape: [1], output: true, formula: 6}}
