test:
  name: a vector core's calls need their part of the configuration, their order and their flags
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [agree], says: "isA2B2Shared"}
    - {code: bad-parameter, severity: error, at: [init], says: "enableInit"}
    - {code: bad-parameter, severity: error, at: [shape], says: "enableSetOrgShape"}
    - {code: bad-parameter, severity: error, at: [data], says: "enableSetDefineData"}
    - {code: bad-parameter, severity: error, at: [tail], says: "enableSetTail"}
    - {code: bad-parameter, severity: error, at: [scale], says: "enableQuantVector"}
    - {code: bad-parameter, severity: warning, at: [bias], says: "enableSetBias"}
    - {code: bad-parameter, severity: error, at: [mode], says: "iterateMode"}
    - {code: bad-parameter, severity: error, at: [take], says: "enableGetTensorC"}
    - {code: bad-parameter, severity: error, at: [count], says: "pass the batch sizes"}
    - {code: bad-parameter, severity: warning, at: [rounding], says: "transMode"}
    - {code: bad-parameter, severity: error, at: [order], says: "SetTensorA came before"}
    - {code: bad-parameter, severity: error, at: [atomic], says: "it is 4"}
    - {code: bad-parameter, severity: error, at: [layout], says: "LayoutMode"}
    - {code: bad-parameter, severity: warning, at: [local], says: "result in UB"}
    - {code: bad-parameter, severity: error, at: [early], says: "synchronous"}
    - {code: bad-parameter, severity: error, at: [workspace], says: "SetWorkspace"}
    - {code: bad-parameter, severity: error, at: [held], says: "the id is 2 and N is 2"}
    - {code: bad-parameter, severity: warning, at: [spare], says: "the id is 3"}
kernel: rules.cpp
entry: served
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: calls must fit the declared types, configuration and policy
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [five], says: "it is 5"}
    - {code: bad-parameter, severity: error, at: [float], says: "must have ISTRANS"}
    - {code: bad-parameter, severity: warning, at: [half], says: "should have ISTRANS"}
    - {code: bad-parameter, severity: error, at: [split], says: "isEnableChannelSplit"}
    - {code: bad-parameter, severity: error, at: [vector], says: "BasicBlock"}
    - {code: bad-parameter, severity: error, at: [nine], says: "NBuffer33"}
    - {code: bad-parameter, severity: error, at: [upper], says: "triangular"}
    - {code: bad-parameter, severity: error, at: [odd], says: "those of B have 63"}
    - {code: bad-parameter, severity: error, at: [nibbles], says: "int4b_t A"}
    - {code: bad-parameter, severity: error, at: [unscaled], says: "given a scale"}
    - {code: bad-parameter, severity: error, at: [partial], says: "enPartialSum"}
    - {code: bad-parameter, severity: error, at: [own], says: "NZ in CO1"}
kernel: rules.cpp
entry: declarations
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: a tiling must be one that the chip can follow
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [rows], says: "those of A are 65536 apart"}
    - {code: bad-parameter, severity: error, at: [zero], says: "must be positive"}
    - {code: bad-parameter, severity: warning, at: [switch], says: "iterateOrder"}
    - {code: bad-parameter, severity: error, at: [deep], says: "fit in L1"}
    - {code: bad-parameter, severity: error, at: [twice], says: "33280 bytes"}
    - {code: bad-parameter, severity: warning, at: [planned], says: "33280 bytes"}
    - {code: bad-parameter, severity: error, at: [unbiased], says: "isBias"}
    - {code: bad-parameter, severity: error, at: [steps], says: "they are 3 and 2"}
    - {code: bad-parameter, severity: warning, at: [outer_step], says: "stepM is 2"}
    - {code: bad-parameter, severity: warning, at: [depth], says: "they are 4 and 6"}
    - {code: bad-parameter, severity: error, at: [sums], says: "block of C takes 131072"}
    - {code: bad-parameter, severity: warning, at: [preload], says: "doMTE2Preload"}
    - {code: bad-parameter, severity: error, at: [outer], says: "OUTER_PRODUCT"}
    - {code: bad-parameter, severity: error, at: [ragged], says: "24 x 16"}
kernel: rules.cpp
entry: tilings
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: batches have rules of their own
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [batch_mdl], says: "Norm"}
    - {code: bad-parameter, severity: error, at: [fractal], says: "must be ND"}
    - {code: bad-parameter, severity: warning, at: [sequential], says: "enSequentialWrite"}
    - {code: bad-parameter, severity: error, at: [rounds], says: "isNBatch"}
    - {code: bad-parameter, severity: error, at: [large], says: "786432 bytes"}
    - {code: bad-parameter, severity: error, at: [normal], says: "layout NORMAL"}
    - {code: bad-parameter, severity: error, at: [one_bias], says: "share one bias"}
    - {code: bad-parameter, severity: error, at: [counts], says: "2 and 3"}
kernel: rules.cpp
entry: batches
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: the 310P has rules of its own
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [narrow], says: "N is 20"}
    - {code: bad-parameter, severity: warning, at: [lacking], says: "only on Atlas A2"}
    - {code: bad-parameter, severity: error, at: [bytes], says: "int8_t A"}
    - {code: bad-parameter, severity: error, at: [heads], says: "must be NORMAL"}
    - {code: bad-parameter, severity: error, at: [to_ub], says: "must go to GM"}
kernel: rules.cpp
entry: coupled
chip: 310P3
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: Iterate is refused if both factors are shared
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [joint], says: "must use IterateAll"}
kernel: rules.cpp
entry: joint
---
test:
  name: a product needs its factors
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [unset], says: "SetTensorA and SetTensorB"}
kernel: rules.cpp
entry: fatal
args: {which: 0}
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: a base block must be whole fractals
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [base], says: "24 x 24 x 24"}
kernel: rules.cpp
entry: fatal
args: {which: 1}
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: a share needs some of K
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [share], says: "16, 16 and 0"}
kernel: rules.cpp
entry: fatal
args: {which: 2}
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: GetTensorC needs a block
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [none], says: "not been fetched"}
kernel: rules.cpp
entry: fatal
args: {which: 3}
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: a cube core's own object has no input in UB
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [from_ub], says: "cannot read an input from UB"}
kernel: rules.cpp
entry: fatal_when_ready
args: {which: 0}
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: a cube core's own object has no result in UB
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [into_ub], says: "cannot write a result to UB"}
kernel: rules.cpp
entry: fatal_when_ready
args: {which: 1}
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: a block must be taken before another object needs its L0C
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [taken], says: "no other object may have used"}
kernel: rules.cpp
entry: fatal_when_ready
args: {which: 2}
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: a sparse B needs the MDL configuration
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [sparse_norm], says: "a sparse B needs"}
kernel: rules.cpp
entry: fatal_when_ready
args: {which: 3}
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: IterateNBatch needs a workspace
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [no_workspace], says: "SetWorkspace must be called first"}
kernel: rules.cpp
entry: fatal_when_ready
args: {which: 4}
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
---
test:
  name: an object with two masters takes only IterateAll
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [dual], says: "enableMixDualMaster"}
kernel: rules.cpp
entry: dual_by_blocks
---
test:
  name: a coupled core's result needs room in UB
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [cramped], says: "bytes of 512"}
kernel: rules.cpp
entry: cramped
chip: 310P3
tensors:
  in: {dtype: half, shape: [262144], init: zeros}
  out: {dtype: float, shape: [32768], init: zeros, output: true}
