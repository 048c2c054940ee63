# Atlas A2 training series, 48 vector cores. docs/chips.md explains the keys and lists the sources.
version: 1
name: 910B1
description: Atlas A2, 24 cube and 48 vector cores, 64 GiB
calibrated: true
npu_arch: 2201
cce_aicore: 220
clock_mhz: {value: 1850, documented: platform file}
event_ids: {value: 8, documented: SetFlag page}
inf_nan: true
reserved_ub: {value: 8 KiB, documented: Select page}
system_workspace: {value: 16 MiB, documented: workspace guide}

cores:
  vector:
    count: {value: 48, documented: platform file}
    queues:
      MTE2: {value: 32, assumed: as MTE1's}
      VECTOR: {value: 32, assumed: as MTE1's}
      MTE3: {value: 32, assumed: as MTE1's}
    buffers:
      UB: {value: 192 KiB, documented: platform file}
    data_cache: {value: 32 KiB, documented: cache overview}
    instruction_cache: {value: 16 KiB, documented: cache overview}
  cube:
    count: {value: 24, documented: platform file}
    queues:
      MTE1: {value: 32, documented: hardware constraints}
      CUBE: {value: 32, documented: hardware constraints}
      FIXP: {value: 32, assumed: as MTE1's}
      MTE2: {value: 32, assumed: as MTE1's}
      MTE3: {value: 32, assumed: as MTE1's}
    buffers:
      L1: {value: 512 KiB, documented: platform file}
      L0A: {value: 64 KiB, documented: platform file}
      L0B: {value: 64 KiB, documented: platform file}
      L0C: {value: 128 KiB, documented: platform file}
      BT: {value: 1 KiB, documented: platform file}
      FB: {value: 2 KiB, documented: architecture specification}
    data_cache: {value: 16 KiB, documented: cache overview}
    instruction_cache: {value: 32 KiB, documented: cache overview}

# A plain time is in core cycles, and a plain rate in bytes per cycle. Names such as dk-add-1 are the measured cases of
# docs/accuracy.md.
flag_latency: {value: 3, fitted: period minus pipe times of op-1core and dk-add-1}
cross_core_latency: {value: 100, assumed: no measurement is published}
cross_core_turn: {value: 30 ns, assumed: about a turn at a granule}

scalar:
  # Only the sum of start_up and pipe_construction is measured.
  start_up: {value: 562, fitted: core time minus pipe times of bw-relu-b1}
  pipe_construction: {value: 100, assumed: a share of that start-up}
  init_buffer: {value: 29, fitted: scalar time of bw-add-b1 against bw-relu-b1}
  instruction: {value: 1, fitted: irev-mmad_f16_16x16x16 and scalar time of dk-add-1}
  run_time_setup: {value: 8, fitted: the bw-softmax and bw-layernorm cases}
  mask_setup: {value: 25, fitted: scalar time of the bw-div cases}
  library_call: {value: 86, fitted: scalar time of the dk-qgmm cases and irev-xor_u16}
  flag: {value: 1, fitted: scalar time of dk-add-1}
  register_access: {value: 1, documented: mask reuse guide}
  queue_call: {value: 17, fitted: scalar time of bw-relu-b1 against bw-relu-b64}
  library_access: {value: 11, assumed: the mean of the three accesses of dk-add-0}
  cache_miss: {value: 180 ns, assumed: between a copy's latency from L2 and from HBM}
  # The kernel's own code. These times may have a fraction.
  issue_width: {value: 2, documented: a log of the vendor's simulator}
  branch: {value: 1.87, fitted: the bw-transpose and bw-equal cases}
  multiply: {value: 3, assumed: usual for an in-order core}
  divide: {value: 20, assumed: two bits a cycle}
  long_divide: {value: 36, assumed: two bits a cycle}
  float: {value: 4.02, fitted: dk-add-0 and the bw-where cases}
  float_divide: {value: 20, assumed: as an integer's}
  local_load: {value: 21.3, fitted: dk-add-0 and the bw-transpose cases}
  local_interval: {value: 2.69, fitted: the math-complex and bw-equal cases}
  cached_load: {value: 4, assumed: usual for an in-order core}
  fetch:
    line: {value: 128, documented: cache overview}
    # Only the sum of first and the lines of a small kernel is measured.
    first: {value: 150 ns, assumed: what a load from HBM takes beyond one from L2}
    cold: {value: 57.6 ns, fitted: core time minus pipe times of the op-small cases}
    again: {value: 12 ns, assumed: L2 takes half as long as HBM}
    operation_size: {value: 4, assumed: one 32-bit instruction}
    instruction_size: {value: 128, assumed: some thirty scalar instructions}
  matmul:
    connect: {value: 2000 ns, assumed: a handshake through GM}
    message: {value: 400 ns, assumed: a write to GM or a read that misses the data cache}
    request: {value: 369, fitted: scalar time of bw-matmul}
    step: {value: 212, fitted: scalar time of dk-mm-4 to dk-mm-6}
    piece: {value: 104, fitted: scalar time of dk-mm-0 to dk-mm-3}
    constant_tiling: {value: 0.739, fitted: scalar time of dk-mm-7 and dk-mm-8}
    code_size: {value: 12 KiB, assumed: no size is published}

vector_pipe:
  start_up: {value: 26, fitted: vector time of dk-add-0 and bw-relu-b1}
  issue_interval: {value: 4, documented: msKPP's table}
  queue_handover: {value: 12, fitted: vector time of op-1core and bw-relu-b64 against dk-add-1}
  partial_repeat: {value: 16, documented: PTO cost model}
  chained_count: {value: 4, fitted: the irev loops on one place against those on eight}

banks:
  groups: {value: 16, documented: bank conflict example}
  layer: {value: 64 KiB, documented: bank conflict example}
  read_write_conflict: {value: 1, documented: bank conflict guide}
  write_lag: {value: 15, fitted: loop time of dk-bank-5}
  copy_conflict: {value: 0.539, fitted: MTE2 time of the bw-add cases against the bw-relu cases}

# Each row is [fixed, per repeat of 16-bit elements, per repeat of 32-bit elements]. The costs per repeat are from the vector
# performance table, unless a comment says otherwise. The source that a row names is that of its fixed cost.
vector:
  binary: {value: [22, 1, 1], fitted: dk-bank-1 and the irev-add loops}
  multiply: {value: [23, 1, 1], fitted: the irev-mul and irev-muls loops}
  compare: {value: [20, 1, 1], fitted: the irev-max and irev-cmp loops}
  logic: {value: [17, 1, 1], fitted: irev-and_u16}
  unary: {value: [21, 1, 1], fitted: the irev-abs and irev-rsqrt loops and irev-shl_s32}
  copy: {value: [22, 1, 1], assumed: as binary}
  fill: {value: [18, 1, 1], fitted: the irev-sel_tt loops against the irev-sel_spr loops}
  mask_move: {value: [9, 1, 1], fitted: the irev-sel_spr loops}
  exp: {value: [29, 4, 2], fitted: the irev-exp and irev-ln loops}
  sqrt: {value: [29, 4, 2], fitted: the irev-sqrt loops}
  # Half the documented rate. The PTO cost model and msKPP's table measure that for float, and half takes as long.
  divide: {value: [29, 8, 4], fitted: the irev-div loops}
  fused: {value: [26, 1, 1], fitted: the irev-axpy loops}
  multiply_add: {value: [26, 2, 2], assumed: as fused}
  cast: {value: [20, 1, 1], fitted: the irev-cast loops}
  select: {value: [20, 1, 1], assumed: as compare}
  reduce_repeat: {value: [37, 7, 7], fitted: the irev-wrsum loops}
  reduce_repeat_extreme: {value: [24, 7, 7], fitted: the irev-wrmax loops}
  reduce_block: {value: [29, 7, 1], fitted: the irev-brsum loops}
  reduce_block_extreme: {value: [22, 7, 1], assumed: between compare and reduce_repeat_extreme}
  reduce_pair: {value: [22, 1, 1], assumed: as binary}
  # The costs per repeat are from msKPP's table.
  gather: {value: [21, 24, 12], fitted: the irev-gather loops}
  gather_block: {value: [22, 3, 3], assumed: as gather}
  gather_mask: {value: [22, 2, 2], assumed: as gather}
  # A repeat of a sort is 32 elements, and one of a transposition 512 bytes.
  sort: {value: [20, 16, 16], fitted: the irev-sort32 loops}
  transpose: {value: [22, 2, 2], assumed: as copy}

cube:
  mmad_overhead: {value: 0, fitted: the irev-mmad loops}
  mmad_latency: {value: 58, fitted: a lone Mmad takes about 62 cycles more than its fractals in dk-mm-0 and dk-mm-1}
  float_step: {value: 2, documented: cube performance table}
  accumulate_interval: {value: 2, fitted: irev-mmad_f16_16x16x64}
  # Only the sum of one latency and five overheads is measured.
  load_overhead: {value: 10, fitted: MTE1 time of dk-mmbasic-1}
  load_latency: {value: 30, assumed: a share of that time}
  l0a_rate: {value: 256, documented: cube performance table}
  l0b_rate: {value: 128, documented: cube performance table}
  table_rate: {value: 32, documented: cube performance table}
  ub_rate: {value: 128, documented: platform file}
  l1_conflict: {value: 0.51, fitted: MTE2 time of the dk-mmbasic cases against dk-l1-5}
  fixpipe_rate: {value: 256, documented: cube performance table}
  fixpipe_write_rate: {value: 256, assumed: no slower than it reads}
  fixpipe_latency: {value: 30, assumed: as load_latency}

memory:
  capacity: {value: 64 GiB, documented: platform file}
  l2_capacity: {value: 192 MiB, documented: platform file}
  granule: {value: 512, documented: same-address guide}
  sector: {value: 128, fitted: L2 counters of dk-ub-5}
  l2_rate: {value: 5884 GB/s, fitted: core time of dk-ub-6 against dk-ub-5}
  hbm_rate: {value: 1483 GB/s, fitted: MTE2 time of dk-add-5}
  burst_overhead: {value: 76, fitted: MTE2 time of dk-ub-2 against dk-ub-3}
  write_back_cost: {value: 968, fitted: MTE2 time of dk-add-4 and the dk-nd2nz cases}
  miss_latency: {value: 128 ns, fitted: MTE2 time of op-1core and dk-add-1}
  miss_rate: {value: 62.5, fitted: MTE2 time of op-1core and dk-add-1}
  write_miss_latency: {value: 14.4 ns, fitted: MTE3 time of op-1core and dk-add-1 against the bw-relu cases}
  load_latency: {value: 47.6 ns, fitted: MTE2 time of op-8core against op-1core}
  load_window: {value: 4000 ns, assumed: about ten loaded latencies}
  load_ceiling: {value: 0.94, assumed: beyond it the queue of whole transfers sets the time}
  same_address_rate: {value: 1869 GB/s, fitted: MTE2 time of dk-ub-7}
  same_address_crowd: {value: 8, assumed: a few readers cost little}
  load_turn: {value: 63, fitted: bw-expand-b1 and bw-expand-b2}
  store_turn: {value: 84, fitted: bw-reduce_sum-b1 and bw-reduce_sum-b2}
  cold_turn: {value: 72 ns, assumed: the spread of the eight cores of hub-1tile}
  load:
    issue_interval: {value: 21, fitted: MTE2 time of dk-ub-1}
    latency: {value: 113 ns, fitted: MTE2 time of bw-relu-b1 and bw-add-b1}
    rate: {value: 110, documented: platform file}
    short_request: {value: 4, assumed: a granule at the peak of 128 bytes a cycle in msKPP}
    flag_drains: {value: false, fitted: MTE2 time of op-1core}
  store:
    issue_interval: {value: 21, assumed: as for loads}
    latency: {value: 115 ns, fitted: MTE3 time of the bw-relu cases}
    rate: {value: 122, fitted: MTE3 time of op-1core and dk-add-1}
    short_request: {value: 4, assumed: as for loads}
    flag_drains: {value: true, fitted: MTE3 time of the bw-relu cases}
  cube_load:
    issue_interval: {value: 21, assumed: as on a vector core}
    latency: {value: 121 ns, documented: msKPP's table}
    # Most loads to L1 convert ND to NZ, and reach about this in dk-l1-5. A plain copy reaches 170 on the chip.
    rate: {value: 110, documented: platform file}
    short_request: {value: 3.31, fitted: MTE2 time of dk-l1-1}
    flag_drains: {value: false, assumed: as on a vector core}
  cube_store:
    issue_interval: {value: 21, assumed: as on a vector core}
    latency: {value: 110 ns, assumed: as on a vector core}
    rate: {value: 86, documented: platform file}
    short_request: {value: 4, assumed: as on a vector core}
    flag_drains: {value: true, assumed: as on a vector core}

launch:
  fixed: {value: 481 ns, fitted: task minus core time of the one-block cases}
  per_block: {value: 30.6 ns, fitted: task minus core time of the bw-relu cases}
  first_function: {value: 0 ns, assumed: it has no vector functions}

# For each class of launch, the factor within which the chip's time lies in 80% of cases. tools/calibrate writes these.
ranges:
  library: {value: 1.2, fitted: the left-out errors}
  cube: {value: 1.18, fitted: the left-out errors}
  scalar: {value: 1.19, fitted: the left-out errors}
  vector: {value: 1.15, fitted: the left-out errors}
  copy: {value: 1.13, fitted: the left-out errors}
