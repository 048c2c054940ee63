test:
  name: the rules of padded copies and of NZ in UB
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: warning, at: odd_in, says: "element size"}
    - {code: bad-parameter, severity: warning, at: odd_out, says: "element size"}
    - {code: bad-parameter, severity: error, at: left, says: "leftPadding"}
    - {code: bad-parameter, severity: error, at: right, says: "rightPadding"}
    - {code: bad-parameter, severity: error, at: no_stride, says: "dstDStride"}
    - {code: bad-parameter, severity: error, at: bytes, says: "16 or 32 bits"}
    - {code: misaligned, severity: error, at: odd_address, says: "a copy to NZ"}
    - {code: bad-parameter, severity: error, at: atomic_type, says: "type is uint32_t"}
kernel: rules.cpp
entry: padded_and_nz
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: the rules of slices
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: warning, at: outer, says: "outer dimension"}
    - {code: bad-parameter, severity: warning, at: differ, says: "same burstLen"}
    - {code: bad-parameter, severity: error, at: backwards, says: "startIndex"}
    - {code: bad-parameter, severity: warning, at: beyond, says: "shapeValue"}
    - {code: bad-parameter, severity: warning, at: ragged, says: "pieces ends"}
    - {code: bad-parameter, severity: error, at: spaced, says: "it is 12"}
kernel: rules.cpp
entry: slices
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: the rules of the caches
  diagnostics:
    - {code: bad-parameter, severity: warning, at: target, says: "CACHELINE_OUT"}
    - {code: bad-parameter, severity: warning, at: offset, says: "cacheOffset"}
    - {code: bad-parameter, severity: warning, at: long, says: "from 0 to 7"}
kernel: rules.cpp
entry: caches
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: the rules of copies to and from L1
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: source_rows, says: "srcDValue"}
    - {code: bad-parameter, severity: error, at: target_rows, says: "dstNzNStride"}
    - {code: bad-parameter, severity: error, at: strips, says: "dstNzC0Stride"}
    - {code: bad-parameter, severity: error, at: overlap, says: "overlap"}
    - {code: bad-parameter, severity: error, at: matrices, says: "ndNum"}
    - {code: bad-parameter, severity: error, at: wide, says: "at most 32 bits"}
    - {code: bad-parameter, severity: error, at: padded, says: "it is in L1"}
    - {code: bad-parameter, severity: error, at: path, says: "from L1 to L0A"}
    - {code: copy-truncated, severity: warning, at: bias, says: "96 bytes are requested, and only 64"}
    - {code: misaligned, severity: error, at: scales, says: "multiple of 128"}
    - {code: bad-parameter, severity: warning, at: long_on_cube, says: "from 0 to 15"}
kernel: rules.cpp
entry: into_l1
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: the rules of the cube's loads
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: from_gm, says: "ifTranspose"}
    - {code: bad-parameter, severity: warning, at: squares, says: "overlap"}
    - {code: bad-parameter, severity: error, at: fill_bytes, says: "16 or 32 bits"}
    - {code: bad-parameter, severity: error, at: fill_repeats, says: "repeatTimes"}
    - {code: bad-parameter, severity: error, at: turned_bytes, says: "they are int8_t"}
    - {code: bad-parameter, severity: error, at: channels, says: "12 of half"}
    - {code: bad-parameter, severity: error, at: first_column, says: "kStartPt"}
    - {code: bad-parameter, severity: warning, at: first_row, says: "mStartPt"}
    - {code: bad-parameter, severity: warning, at: side, says: "l1W"}
    - {code: bad-parameter, severity: error, at: stride, says: "strideW"}
    - {code: bad-parameter, severity: error, at: filter, says: "filter must fit"}
    - {code: bad-parameter, severity: error, at: boundary, says: "at least 1024"}
    - {code: bad-parameter, severity: error, at: repeat_mode, says: "repeatMode"}
kernel: rules.cpp
entry: loads
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: the rules of Fixpipe
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: rows_overlap, says: "overlap"}
    - {code: bad-parameter, severity: error, at: no_pitch, says: "dstStride"}
    - {code: bad-parameter, severity: warning, at: nz_columns, says: "it is 20"}
    - {code: misaligned, severity: warning, at: nz_address, says: "multiple of 32"}
    - {code: bad-parameter, severity: error, at: unconverted, says: "other than NoQuant"}
    - {code: bad-parameter, severity: error, at: subnormal, says: "subnormal"}
    - {code: bad-parameter, severity: error, at: no_table, says: "table of scales"}
    - {code: bad-parameter, severity: error, at: no_matrices, says: "SetFixpipeNz2ndFlag"}
    - {code: bad-parameter, severity: error, at: split, says: "a float result"}
    - {code: bad-parameter, severity: warning, at: config, says: "C2PIPE2GM"}
    - {code: bad-parameter, severity: warning, at: split_flag, says: "unitFlag"}
kernel: rules.cpp
entry: results
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: a Fill has a gap out of range
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: fill_gap, says: "dstGap"}
    - {code: local-out-of-bounds, severity: error, at: fill_gap, says: "L1"}
kernel: rules.cpp
entry: long_fills
block_dim: 1
args: {by_gap: true}
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: a Fill has too many blocks
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: fill_blocks, says: "blockNum"}
    - {code: local-out-of-bounds, severity: error, at: fill_blocks, says: "L1"}
kernel: rules.cpp
entry: long_fills
block_dim: 1
args: {by_gap: false}
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: sparse weights of half
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: sparse, says: "int8_t"}
kernel: rules.cpp
entry: sparse_of_half
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: a copy from UB to L1 on separate cores is unsupported
  status: unsupported
  diagnostics:
    - {code: unsupported, severity: error, at: through_gm, says: "UB to L1"}
kernel: rules.cpp
entry: ub_to_l1
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: an Atlas A2 has every call of the vector side
kernel: rules.cpp
entry: vector_side
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: an Atlas A2 has every call of the cube side
kernel: rules.cpp
entry: cube_side
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: what the 310B lacks on the vector side
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: atomic_max, says: "SetAtomicMax is enabled"}
    - {code: bad-parameter, severity: error, at: atomic_type, says: "only int16_t, int32_t, half and float"}
    - {code: bad-parameter, severity: warning, at: pad_value, says: "does nothing"}
    - {code: bad-parameter, severity: error, at: nz_in_ub, says: "cannot go to UB"}
    - {code: bad-parameter, severity: warning, at: code, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: status, says: "always gives 0"}
kernel: rules.cpp
entry: vector_side
chip: 310B1
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: what the 310P lacks on the vector side
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: atomic_max, says: "SetAtomicMax is enabled"}
    - {code: bad-parameter, severity: error, at: atomic_type, says: "only int16_t, half and float"}
    - {code: bad-parameter, severity: warning, at: pad_value, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: set_store, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: get_store, says: "does nothing"}
    - {code: bad-parameter, severity: error, at: clean_out, says: "DcciDst"}
    - {code: bad-parameter, severity: warning, at: status, says: "always gives 0"}
kernel: rules.cpp
entry: vector_side
chip: 310P3
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: what the 910A lacks on the vector side
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: atomic_max, says: "SetAtomicMax is enabled"}
    - {code: bad-parameter, severity: warning, at: set_type, says: "does nothing"}
    - {code: bad-parameter, severity: error, at: atomic_type, says: "only float"}
    - {code: bad-parameter, severity: warning, at: pad_value, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: set_store, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: get_store, says: "does nothing"}
    - {code: bad-parameter, severity: error, at: clean, says: "does not build"}
    - {code: bad-parameter, severity: error, at: clean_out, says: "does not build"}
    - {code: bad-parameter, severity: warning, at: preload, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: code, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: status, says: "always gives 0"}
kernel: rules.cpp
entry: vector_side
chip: 910A
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: what the 310B lacks on the cube side
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: set_boundary, says: "does nothing"}
kernel: rules.cpp
entry: cube_side
chip: 310B1
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: what the 310P lacks on the cube side
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: l1_to_gm, says: "from L1 to GM"}
    - {code: bad-parameter, severity: error, at: fill_floats, says: "16 bits"}
    - {code: bad-parameter, severity: warning, at: hf32, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: row_major, says: "SetMMRowMajor"}
    - {code: bad-parameter, severity: warning, at: scale, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: one_repeat, says: "does nothing"}
    - {code: bad-parameter, severity: error, at: two_repeats, says: "does nothing"}
kernel: rules.cpp
entry: cube_side
chip: 310P3
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: what the 910A lacks on the cube side
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: l1_to_gm, says: "from L1 to GM"}
    - {code: bad-parameter, severity: error, at: gap, says: "dstGap"}
    - {code: bad-parameter, severity: error, at: fill_floats, says: "16 bits"}
    - {code: bad-parameter, severity: warning, at: hf32, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: row_major, says: "SetMMRowMajor"}
    - {code: bad-parameter, severity: warning, at: scale, says: "does nothing"}
    - {code: bad-parameter, severity: warning, at: one_repeat, says: "does nothing"}
    - {code: bad-parameter, severity: error, at: two_repeats, says: "does nothing"}
    - {code: bad-parameter, severity: error, at: set_boundary, says: "does nothing"}
kernel: rules.cpp
entry: cube_side
chip: 910A
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
---
test:
  name: the 310P has no copy from UB to NZ, and its transposed load of int4 is unsupported
  status: unsupported
  diagnostics:
    - {code: bad-parameter, severity: error, at: nz_from_ub, says: "from UB to L1"}
    - {code: unsupported, severity: error, at: nibbles, says: "int4b_t"}
kernel: rules.cpp
entry: nz_from_ub
chip: 310P3
block_dim: 1
tensors:
  x: {dtype: float, shape: [4096], init: zeros}
  z: {dtype: float, shape: [4096], init: zeros, output: true}
