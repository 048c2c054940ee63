test:
  name: operands in the wrong memory
  status: failed
  diagnostics:
    - {code: bad-parameter, at: load, says: "from L1 to L0A or L0B"}
    - {code: bad-parameter, at: turn, says: "src must be in L1"}
    - {code: bad-parameter, at: sparse, says: "src and idx must be in L1"}
    - {code: bad-parameter, at: widen, says: "to the bias table"}
    - {code: bad-parameter, at: fill, says: "dst must be in L1, L0A or L0B"}
    - {code: bad-parameter, at: unfold, says: "LoadData3DParamsV2, data must move from L1"}
    - {code: bad-parameter, at: fixpipe, says: "Fixpipe must move a result from L0C"}
    - {code: bad-parameter, at: to_ub, says: "no path between L0C and UB"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 0}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: Mmad breaks its rule on unit flag
  status: failed
  diagnostics:
    - {code: bad-parameter, at: unit_flag, says: "must be 0, 2 or 3"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 1}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: LoadDataWithTranspose breaks its rule on wide
  status: failed
  diagnostics:
    - {code: bad-parameter, at: wide, says: "at most 32 bits"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 2}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: DataCopy breaks its rule on bias type
  status: failed
  diagnostics:
    - {code: bad-parameter, at: bias_type, says: "half to float"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 3}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: Mmad breaks its rule on columns
  status: failed
  diagnostics:
    - {code: bad-parameter, at: columns, says: "n must be from 0 to 4095"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 4}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: MmadWithSparse breaks its rule on sparse type
  status: failed
  diagnostics:
    - {code: bad-parameter, at: sparse_type, says: "only int8_t"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 5}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: Fixpipe breaks its rule on n size
  status: failed
  diagnostics:
    - {code: bad-parameter, at: n_size, says: "nSize must be from 0 to 4095"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 6}
tensors:
  z: {dtype: float, shape: [140000], init: zeros, output: true}
---
test:
  name: Fixpipe breaks its rule on m size
  status: failed
  diagnostics:
    - {code: bad-parameter, at: m_size, says: "from 0 to 8192"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 7}
tensors:
  z: {dtype: float, shape: [140000], init: zeros, output: true}
---
test:
  name: Fixpipe breaks its rule on format
  status: failed
  diagnostics:
    - {code: bad-parameter, at: format, says: "CFG_ROW_MAJOR or CFG_NZ"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 8}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: DataCopy breaks its rule on block mode
  status: failed
  diagnostics:
    - {code: bad-parameter, at: block_mode, says: "blockMode for L0C"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 9}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: DataCopy breaks its rule on rows
  status: failed
  diagnostics:
    - {code: bad-parameter, at: rows, says: "from 0 to 16384"}
kernel: misplaced.cpp
entry: on_cube
args: {which: 10}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: ShiftLeft breaks its rule on shift
  status: failed
  diagnostics:
    - {code: bad-parameter, at: shift, says: "from 0 to 16"}
kernel: misplaced.cpp
entry: on_vector
args: {which: 0}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: Compare breaks its rule on relation
  status: failed
  diagnostics:
    - {code: bad-parameter, at: relation, says: "only with CMPMODE::EQ"}
kernel: misplaced.cpp
entry: on_vector
args: {which: 1}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: Transpose breaks its rule on channels
  status: failed
  diagnostics:
    - {code: bad-parameter, at: channels, says: "from 0 to 4095"}
kernel: misplaced.cpp
entry: on_vector
args: {which: 2}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: Gather breaks its rule on offset
  status: failed
  diagnostics:
    - {code: misaligned, at: offset, says: "the unit that is moved"}
kernel: misplaced.cpp
entry: on_vector
args: {which: 3}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: MrgSort breaks its rule on merge
  status: failed
  diagnostics:
    - {code: bad-parameter, at: merge, says: "each length must be"}
kernel: misplaced.cpp
entry: on_vector
args: {which: 4}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: BilinearInterpolation breaks its rule on repeats
  status: failed
  diagnostics:
    - {code: bad-parameter, at: repeats, says: "from 1 to 255"}
kernel: misplaced.cpp
entry: on_vector
args: {which: 5}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: BilinearInterpolation breaks its rule on row offset
  status: failed
  diagnostics:
    - {code: bad-parameter, at: row_offset, says: "from 128 to 65534"}
kernel: misplaced.cpp
entry: on_vector
args: {which: 6}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: ScalarCast breaks its rule on scalar
  status: failed
  diagnostics:
    - {code: bad-parameter, at: scalar, says: "with CAST_ODD"}
kernel: misplaced.cpp
entry: on_vector
args: {which: 7}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: DataCopy breaks its rule on dimensions
  status: failed
  diagnostics:
    - {code: bad-parameter, at: dimensions, says: "from 1 to 8"}
kernel: misplaced.cpp
entry: on_vector
args: {which: 8}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
---
test:
  name: DataCopy breaks its rule on burst
  status: failed
  diagnostics:
    - {code: bad-parameter, at: burst, says: "from 1 to 65535"}
kernel: misplaced.cpp
entry: on_vector
args: {which: 9}
tensors:
  z: {dtype: float, shape: [1024], init: zeros, output: true}
