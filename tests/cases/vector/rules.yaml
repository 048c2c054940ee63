test:
  name: calls that the mask register or its mode leads astray
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [length], says: "len must be at least 0"}
    - {code: bad-parameter, severity: error, at: [lanes], says: "must be an array"}
    - {code: bad-parameter, severity: error, at: [reduce], says: "requires normal mask mode"}
    - {code: bad-parameter, severity: error, at: [gather], says: "requires normal mask mode"}
    - {code: bad-parameter, severity: error, at: [index], says: "requires normal mask mode"}
    - {code: bad-parameter, severity: warning, at: [select], says: "isSetMask has no effect"}
    - {code: bad-parameter, severity: error, at: [control], says: "from 0 to 1"}
    - {code: bad-parameter, severity: error, at: [no_index], says: "only the form with an index"}
kernel: rules.cpp
entry: masks
block_dim: 1
---
test:
  name: counts and strides beyond what an instruction takes
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [compare], says: "the last 36 are not compared"}
    - {code: bad-parameter, severity: error, at: [many], says: "only 6 elements are moved"}
    - {code: bad-parameter, severity: error, at: [half_index], says: "at most 65536"}
    - {code: local-out-of-bounds, severity: error, at: [work], says: "8 bytes past the end"}
    - {code: bad-parameter, severity: error, at: [repeats], says: "it is 300"}
    - {code: bad-parameter, severity: warning, at: [stride], says: "it is 70000"}
    - {code: bad-parameter, severity: error, at: [shift], says: "from 0 to 32"}
    - {code: bad-parameter, severity: error, at: [copy], says: "from 0 to 4095"}
    - {code: bad-parameter, severity: warning, at: [nibbles], says: "int4b_t"}
kernel: rules.cpp
entry: counts
block_dim: 1
---
test:
  name: scaled conversions need their own form of SetDeqScale
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [unset], says: "SetDeqScale(half)"}
    - {code: bad-parameter, severity: error, at: [other_form], says: "SetDeqScale(half)"}
    - {code: bad-parameter, severity: warning, at: [sign], says: "signMode"}
    - {code: bad-parameter, severity: error, at: [table], says: "isVecDeq"}
kernel: rules.cpp
entry: scales
block_dim: 1
---
test:
  name: patterns, shapes and overlaps that moves do not take
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [width], says: "as wide as"}
    - {code: bad-parameter, severity: error, at: [pattern], says: "it is 8"}
    - {code: operand-overlap, severity: error, at: [brcb], says: "several repeats"}
    - {code: operand-overlap, severity: error, at: [in_place], says: "must not overlap"}
    - {code: bad-parameter, severity: error, at: [plane], says: "multiple of 32"}
    - {code: bad-parameter, severity: error, at: [type], says: "transposeType"}
    - {code: bad-parameter, severity: error, at: [tensor], says: "must be a scalar"}
    - {code: operand-overlap, severity: warning, at: [spread], says: "64 bytes apart"}
    - {code: operand-overlap, severity: error, at: [shifted], says: "64 bytes apart"}
kernel: rules.cpp
entry: moves
block_dim: 1
---
test:
  name: sorts that overtake their sources, and merges that do less than they are asked
  status: failed
  diagnostics:
    - {code: operand-overlap, severity: error, at: [sort], says: "a later repeat"}
    - {code: operand-overlap, severity: error, at: [merge], says: "before they are merged"}
    - {code: bad-parameter, severity: warning, at: [rounds], says: "four consecutive lists"}
    - {code: bad-parameter, severity: error, at: [valid], says: "validBit"}
kernel: rules.cpp
entry: sorts
block_dim: 1
---
test:
  name: data in the reserved top of UB is lost only where a call takes it
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: [takes, reads], says: "address 188416"}
    - {code: local-out-of-bounds, severity: error, at: [sums, loads], says: "address 188668"}
kernel: rules.cpp
entry: reserved_top
block_dim: 1
---
test:
  name: Atlas A2 has no ResetCtrlSpr
  status: failed
  diagnostics:
    - {code: not-on-device, severity: error, at: [reset], says: "ResetCtrlSpr"}
kernel: rules.cpp
entry: reset_control
block_dim: 1
---
test:
  name: the rules of the 310P for vector calls
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [seventh], says: "it is 7"}
    - {code: bad-parameter, severity: error, at: [with_index], says: "without an index"}
    - {code: bad-parameter, severity: error, at: [order], says: "ORDER_VALUE_INDEX"}
    - {code: bad-parameter, severity: error, at: [field], says: "modeNumber"}
    - {code: bad-parameter, severity: error, at: [steps], says: "dstRepStride"}
    - {code: local-out-of-bounds, severity: error, at: [spreads], says: "address 253952"}
kernel: rules.cpp
entry: on_310p
chip: 310P3
block_dim: 1
---
test:
  name: the rules of the 310B for vector calls
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [rounding], says: "roundEn"}
    - {code: bad-parameter, severity: error, at: [far], says: "below 65,536"}
kernel: rules.cpp
entry: on_310b
chip: 310B1
block_dim: 1
---
test:
  name: the rules of the 910A for vector calls
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [mode], says: "VSEL_CMPMASK_SPR"}
    - {code: bad-parameter, severity: error, at: [standing], says: "dstRepStride"}
kernel: rules.cpp
entry: on_910a
chip: 910A
block_dim: 1
---
test:
  name: SetCtrlSpr reaches only bit 48 on Atlas A2
  status: failed
  diagnostics:
    - {code: not-on-device, severity: error, at: [other_bit], says: "only bit 48"}
    - {code: bad-parameter, severity: error, at: [other_bit], says: "startBit"}
kernel: rules.cpp
entry: other_control
block_dim: 1
