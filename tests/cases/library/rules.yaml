test:
  name: only the calls that go wrong in place are reported
  status: failed
  diagnostics:
    - {code: operand-overlap, severity: error, at: [acos], says: "dst must not be a source"}
    - {code: operand-overlap, severity: error, at: [xor], says: "dst must not be a source"}
    - {code: operand-overlap, severity: error, at: [fmod], says: "for float"}
    - {code: operand-overlap, severity: error, at: [reglu], says: "the first source"}
    - {code: operand-overlap, severity: error, at: [reused], says: "with isReuseSource"}
    - {code: operand-overlap, severity: warning, at: [sign], says: "dst must not be the source"}
    - {code: operand-overlap, severity: error, at: [integer], says: "for int32_t"}
    - {code: operand-overlap, severity: warning, at: [shifted], says: "partly overlap a source"}
    - {code: operand-overlap, severity: error, at: [gamma], says: "must not be gamma"}
kernel: rules.cpp
entry: in_place
---
test:
  name: Power in place loses the sign of a negative base
  status: failed
  diagnostics:
    - {code: operand-overlap, severity: error, at: [cube], says: "a base is negative"}
    - {code: operand-overlap, severity: error, at: [exponents], says: "a base is negative"}
    - {code: operand-overlap, severity: error, at: [parity], says: "a base is negative"}
kernel: rules.cpp
entry: signs
---
test:
  name: scratch space on an operand
  status: failed
  diagnostics:
    - {code: operand-overlap, severity: error, at: [destination], says: "must not be dst"}
    - {code: operand-overlap, severity: warning, at: [source], says: "start inside an operand"}
    - {code: operand-overlap, severity: warning, at: [rows], says: "must not be an operand"}
kernel: rules.cpp
entry: scratch_on_operands
---
test:
  name: the least scratch space of the chip is enough
kernel: rules.cpp
entry: least_scratch
args: {lack: 0}
---
test:
  name: a block less of scratch space is too little
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [of32], says: "at least 32, but it is 0"}
    - {code: bad-parameter, severity: error, at: [of64], says: "at least 64, but it is 32"}
    - {code: bad-parameter, severity: error, at: [of128], says: "at least 128, but it is 96"}
    - {code: bad-parameter, severity: error, at: [of192], says: "at least 192, but it is 160"}
    - {code: bad-parameter, severity: error, at: [of256], says: "at least 256, but it is 224"}
    - {code: bad-parameter, severity: error, at: [of384], says: "at least 384, but it is 352"}
    - {code: bad-parameter, severity: error, at: [of512], says: "at least 512, but it is 480"}
    - {code: bad-parameter, severity: error, at: [of640], says: "at least 640, but it is 608"}
    - {code: bad-parameter, severity: error, at: [of768], says: "at least 768, but it is 736"}
    - {code: bad-parameter, severity: error, at: [of896], says: "at least 896, but it is 864"}
    - {code: bad-parameter, severity: error, at: [halves], says: "for a 16-bit source"}
    - {code: bad-parameter, severity: error, at: [running], says: "992 of the 1024 bytes"}
    - {code: bad-parameter, severity: error, at: [broadcast], says: "992 of the 1024 bytes"}
kernel: rules.cpp
entry: least_scratch
args: {lack: 32}
---
test:
  name: partial results that leave the scratch buffer
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: [columns], says: "4096 of the 8192 bytes"}
    - {code: local-out-of-bounds, severity: error, at: [sums], says: "4096 of the 4352 bytes"}
    - {code: local-out-of-bounds, severity: error, at: [maxima], says: "4096 of the 4352 bytes"}
    - {code: local-out-of-bounds, severity: error, at: [running_down], says: "4096 of the 4608 bytes"}
    - {code: local-out-of-bounds, severity: warning, at: [into_free], says: "32 of the 8192 bytes"}
kernel: rules.cpp
entry: partial_results
---
test:
  name: a source that a call reuses loses its values
  status: failed
  diagnostics:
    - {code: uninit-reaches-gm, says: "'sine'"}
    - {code: uninit-reaches-gm, says: "'sum'"}
    - {code: uninit-reaches-gm, says: "'norm'"}
    - {code: uninit-reaches-gm, says: "'mask'"}
kernel: rules.cpp
entry: reuse
tensors:
  kept: {dtype: float, shape: [64], formula: 1}
  sine: {dtype: float, shape: [64], output: true}
  sum: {dtype: float, shape: [64], output: true}
  norm: {dtype: float, shape: [64], output: true}
  mask: {dtype: float, shape: [64], output: true}
---
test:
  name: Arange, Sum and Mean leave part of a mask
kernel: rules.cpp
entry: masks_left
tensors:
  z: {dtype: float, shape: [320], formula: "i < 8 || (i >= 64 && i < 88) || (i >= 128 && i < 192) || i == 194 || i == 257"}
---
test:
  name: shapes of rows that break a rule
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [row_bytes], says: "but it takes 48"}
    - {code: bad-parameter, severity: error, at: [row_length], says: "but it is 9 of 8"}
    - {code: bad-parameter, severity: error, at: [no_shape], says: "needs the shape"}
    - {code: bad-parameter, severity: error, at: [basic_columns], says: "multiple of 64, but it is 72"}
    - {code: bad-parameter, severity: warning, at: [basic_rows], says: "the shape is 3 by 64"}
    - {code: bad-parameter, severity: error, at: [own_max], says: "with outReduceMax"}
    - {code: bad-parameter, severity: error, at: [v3_columns], says: "at least 512"}
    - {code: bad-parameter, severity: error, at: [v3_padding], says: "oriSrcK"}
    - {code: bad-parameter, severity: error, at: [v3_parts], says: "splitMeanCnt must be 8"}
    - {code: bad-parameter, severity: error, at: [v3_loops], says: "loopCnt"}
    - {code: bad-parameter, severity: warning, at: [v3_rows], says: "srcM"}
    - {code: bad-parameter, severity: error, at: [welford_rows], says: "rnLength must be 1"}
    - {code: bad-parameter, severity: error, at: [welford_computed], says: "abComputeLength"}
    - {code: bad-parameter, severity: warning, at: [welford_bytes], says: "it is 48"}
    - {code: bad-parameter, severity: warning, at: [welford_parts], says: "add up to abLength"}
    - {code: bad-parameter, severity: warning, at: [welford_tail], says: "if tailCount is 0"}
    - {code: bad-parameter, severity: error, at: [empty], says: "must not be empty"}
    - {code: bad-parameter, severity: error, at: [unpadded], says: "srcInnerPad"}
kernel: rules.cpp
entry: row_shapes
---
test:
  name: rules of quantising, sorting and masks
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [scales], says: "scaleCount must be a multiple of 32"}
    - {code: bad-parameter, severity: warning, at: [offsets], says: "offsetCount"}
    - {code: bad-parameter, severity: error, at: [groups], says: "a multiple of k"}
    - {code: bad-parameter, severity: error, at: [inner], says: "from 32 to 4096"}
    - {code: bad-parameter, severity: error, at: [counts], says: "k is 9"}
    - {code: bad-parameter, severity: error, at: [small_inner], says: "inner must be 32"}
    - {code: bad-parameter, severity: error, at: [small_finish], says: "no isHasfinish"}
    - {code: bad-parameter, severity: warning, at: [concat], says: "repeatTime"}
    - {code: bad-parameter, severity: error, at: [merge], says: "it is 257"}
    - {code: bad-parameter, severity: error, at: [mask_short], says: "at least srcLastAxis"}
    - {code: bad-parameter, severity: error, at: [mask_bytes], says: "it is 48"}
    - {code: bad-parameter, severity: error, at: [source_size], says: "GetSize()"}
    - {code: bad-parameter, severity: error, at: [mask_bits], says: "it is 24"}
    - {code: bad-parameter, severity: error, at: [mode], says: "dropOutMode"}
    - {code: bad-parameter, severity: warning, at: [share], says: "keepProb"}
kernel: rules.cpp
entry: choices
---
test:
  name: rules of layouts
  status: failed
  diagnostics:
    - {code: bad-parameter, severity: error, at: [axes], says: "axis 0 or 1"}
    - {code: bad-parameter, severity: error, at: [shapes], says: "1 along the broadcast axis"}
    - {code: bad-parameter, severity: error, at: [broadcast_row], says: "along axis 0"}
    - {code: bad-parameter, severity: error, at: [pad_width], says: "must fit"}
    - {code: bad-parameter, severity: error, at: [pad_side], says: "only on the right"}
    - {code: bad-parameter, severity: warning, at: [pad_source], says: "it is 60"}
    - {code: bad-parameter, severity: warning, at: [unpad], says: "it is 32"}
    - {code: bad-parameter, severity: error, at: [scene], says: "scenarios 1 to 7"}
    - {code: bad-parameter, severity: error, at: [sides], says: "multiples of 16"}
    - {code: bad-parameter, severity: error, at: [formats], says: "one format must be NCDHW"}
kernel: rules.cpp
entry: layouts
---
test:
  name: types and options of a norm that do not build
  status: failed
  diagnostics:
    - {code: not-on-device, severity: error, at: [gamma], says: "LayerNorm"}
    - {code: not-on-device, severity: error, at: [only_output], says: "isOnlyOutput"}
kernel: norm_options.cpp
entry: refused
args: {never: 0}
---
test:
  name: calls that the manual does not give to the 310P
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [exp], says: "for the 310P"}
kernel: chips.cpp
entry: listed
chip: 310P3
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], formula: sigmoid(x)}
---
test:
  name: calls that the manual does not give to the 310B
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [exp], says: "for the 310B"}
    - {code: bad-parameter, severity: warning, at: [log], says: "for the 310B"}
    - {code: bad-parameter, severity: warning, at: [sigmoid], says: "for the 310B"}
kernel: chips.cpp
entry: listed
chip: 310B1
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], formula: sigmoid(x)}
---
test:
  name: calls that the manual does not give to the 910A
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [exp], says: "for the 910A"}
    - {code: bad-parameter, severity: warning, at: [log], says: "for the 910A"}
kernel: chips.cpp
entry: listed
chip: 910A
tensors:
  x: {dtype: float, shape: [64], init: random}
  z: {dtype: float, shape: [64], formula: sigmoid(x)}
---
test:
  name: the 310P broadcasts a column of whole blocks
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [column], says: "it is 12"}
kernel: chips.cpp
entry: short_column
chip: 310P3
---
test:
  name: scratch space that cannot hold one row
  status: failed
  diagnostics:
    - {code: local-out-of-bounds, severity: error, at: [softmax_row], says: "512 of the 576 bytes"}
    - {code: local-out-of-bounds, severity: error, at: [rms_row], says: "512 of the 544 bytes"}
    - {code: local-out-of-bounds, severity: error, at: [norm_row], says: "512 of the 576 bytes"}
    - {code: local-out-of-bounds, severity: error, at: [dequant_row], says: "512 of the 576 bytes"}
    - {code: local-out-of-bounds, severity: error, at: [top_row], says: "512 of the 768 bytes"}
    - {code: bad-parameter, severity: error, at: [quant_piece], says: "at least 64, but it is 32"}
kernel: rules.cpp
entry: row_scratch
---
test:
  name: values outside the documented range
  diagnostics:
    - {code: bad-parameter, severity: warning, at: [unit], says: "from -1 to 1, but element 8 is 70000"}
    - {code: bad-parameter, severity: warning, at: [angle], says: "to 65504, but element 8 is 70000"}
    - {code: bad-parameter, severity: warning, at: [below_one], says: "element 0 is 0.5"}
kernel: rules.cpp
entry: input_ranges
---
test:
  name: two fills of GM with different values need MTE3_V between them
  status: failed
  diagnostics: [{code: bad-parameter, severity: error, at: [third_fill, fourth_fill], hint: MTE3_V}]
kernel: rules.cpp
entry: fills
auto_sync: false
tensors:
  z: {dtype: float, shape: [40], output: true}
---
test:
  name: AddDeqRelu destroys its sources
  status: failed
  diagnostics: [{code: uninit-reaches-gm, says: source}]
kernel: rules.cpp
entry: scaled_sum
tensors:
  sum: {dtype: half, shape: [64], formula: "4"}
  source: {dtype: int32, shape: [64], output: true}
