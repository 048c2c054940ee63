test:
  name: a failed tiling gives the error that it logged
  status: failed
  diagnostics:
    - {code: tiling-failed, at: [logged], says: "GRAPH_FAILED: 12 is too many"}
kernel: probes
entry: probe
attrs: {mode: logged}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a tiling that fails without a word gives the line that gave up
  status: failed
  diagnostics:
    - {code: tiling-failed, at: [silent]}
kernel: probes
entry: probe
attrs: {mode: silent}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a null pointer in a tiling function gives its line
  status: failed
  diagnostics:
    - {code: kernel-crash, at: ["null"], says: null pointer}
kernel: probes
entry: probe
attrs: {mode: "null"}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a division by zero in a tiling function gives the user's frames
  status: failed
  diagnostics:
    - {code: kernel-crash, at: [divide, caller], says: division by zero}
kernel: probes
entry: probe
attrs: {mode: divide}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: an exception in a tiling function gives the line that threw
  status: failed
  diagnostics:
    - {code: kernel-crash, at: [throw], says: exception}
kernel: probes
entry: probe
attrs: {mode: throw}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a tiling function that calls exit does not pass for a success
  status: failed
  diagnostics:
    - {code: kernel-crash, at: [exit], says: exit}
kernel: probes
entry: probe
attrs: {mode: exit}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a function that is defined nowhere is an error only once it is called
  status: invalid
  diagnostics:
    - {code: compile-error, at: [undefined], says: DefinedNowhere(int), hint: host_sources}
kernel: probes
entry: probe
attrs: {mode: undefined}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a tiling function must set the blocks
  status: failed
  diagnostics:
    - {code: tiling-failed, at: [function], says: 0 blocks}
kernel: probes
entry: probe
attrs: {mode: no-blocks}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a tiling function must set the size of its data
  status: failed
  diagnostics:
    - {code: tiling-failed, at: [function], hint: SetDataSize}
kernel: probes
entry: probe
attrs: {mode: no-size}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: an endless tiling function ends at the timeout
  options: [--timeout, "0.2"]
  status: limit
  diagnostics: [{code: limit, at: [loop]}]
kernel: probes
entry: probe
attrs: {mode: loop}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: dtypes that the OpDef does not list together are refused
  status: invalid
  diagnostics:
    - {code: invalid-input, says: ["x: half, bias: int32", "x: float, bias: int32, axes: int32"]}
kernel: probes
entry: probe
tensors:
  x: {dtype: half, shape: [4], init: ones}
  bias: {dtype: int32, shape: [4], init: ones}
---
test:
  name: a required input must be given
  status: invalid
  diagnostics:
    - {code: invalid-input, says: "no tensor is given for 'x'"}
kernel: probes
entry: probe
tensors: {bias: {dtype: float, shape: [4], init: ones}}
---
test:
  name: a list does not stand for one tensor
  status: invalid
  diagnostics:
    - {code: invalid-input, says: not a list}
kernel: probes
entry: probe
tensors: {x: [{dtype: half, shape: [4], init: ones}]}
---
test:
  name: an unknown attribute gets the nearest name
  status: invalid
  diagnostics:
    - {code: invalid-input, says: attrs.scal, hint: scale}
kernel: probes
entry: probe
attrs: {scal: 2}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: an attribute must have its type
  status: invalid
  diagnostics:
    - {code: invalid-input, says: "attrs.sizes[0]"}
kernel: probes
entry: probe
attrs: {sizes: [0.5]}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: a required attribute must be given
  status: invalid
  diagnostics: [{code: invalid-input, says: "requires the attribute 'extra'"}]
kernel: probes
entry: tally
tensors:
  parts: [{dtype: int32, shape: [2], init: ones}]
  total: {dtype: int32, shape: [1], init: zeros, output: true}
  sizes: {dtype: int32, shape: [4], output: true}
---
test:
  name: a project with several operators needs an entry
  status: invalid
  diagnostics: [{code: invalid-input, says: "Probe, Tally", hint: entry}]
kernel: probes
---
test:
  name: a folder that is no project is refused
  status: invalid
  diagnostics: [{code: invalid-input, says: no op_host/}]
kernel: probes/op_kernel
---
test:
  name: SyncAll without batch scheduling is a warning
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [sync], hint: SetScheduleMode(1)}
kernel: probes
entry: probe
attrs: {mode: sync}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
---
test:
  name: SyncAll with batch scheduling is silent
  prints: ["kernel: only 0"]
kernel: probes
entry: probe
attrs: {mode: batch}
tensors: {x: {dtype: half, shape: [2, 3], init: ones}}
