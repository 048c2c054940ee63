# Ascend 950PR, 64 vector cores. What it does not state is as on the 910B1.
version: 1
extends: 910B1
name: 950PR_9589
description: Ascend 950PR, 32 cube and 64 vector cores, 128 GiB
calibrated: true
npu_arch: 3510
cce_aicore: 310
clock_mhz: {value: 1650, documented: platform file}

cores:
  vector:
    count: {value: 64, documented: platform file}
    buffers:
      UB: {value: 256 KiB, documented: architecture specification}
  cube:
    count: {value: 32, documented: platform file}
    buffers:
      L0C: {value: 256 KiB, documented: architecture specification}
      BT: {value: 4 KiB, documented: architecture specification}
      FB: {value: 4 KiB, documented: architecture specification}
      L0A_MX: {value: 4 KiB, documented: the MX form of LoadData}
      L0B_MX: {value: 4 KiB, documented: the MX form of LoadData}
      SSBUF: {value: 3 KiB, documented: GetSsbufBaseAddr}

# Names such as 950-add-1 are the measured cases of docs/accuracy.md. `tools/calibrate --chip 950PR_9589` adjusts the
# constants that this file marks as fitted.
scalar:
  start_up: {value: 221, fitted: scalar time of the 950-idiv cases}
  instruction: {value: 4, fitted: scalar time of 950-gelu-0 against 950-gelu-1}
  fetch:
    first: {value: 275 ns, fitted: scalar time of 950-transpose-3 against 950-transpose-4}
  matmul:
    step: {value: 208, fitted: scalar time of 950-mm-4 to 950-mm-6}
    piece: {value: 114, fitted: scalar time of 950-mm-0 to 950-mm-3}

cube:
  mmad_latency: {value: 76, fitted: cube time of 950-mm-0 and 950-mm-1}
  load_overhead: {value: 13, fitted: MTE1 time of the 950-mmad cases}
  load_latency: {value: 16, fitted: MTE1 time of 950-mm-0 to 950-mm-3}
  l1_conflict: {value: 0.128, fitted: MTE2 time of the 950-mmad cases against 950-l1-5}
  float_step: {value: 8, documented: cube performance table}
  l0b_rate: {value: 256, documented: cube performance table}
  fixpipe_write_rate: {value: 128, documented: cube performance table}

# The top 8 KiB of UB are the stack of vector functions and the API's scratch space.
reserved_ub: {value: 8 KiB, documented: architecture specification}

banks:
  groups: {value: 8, documented: migration guide}
  ways: {value: 2, documented: bank conflict example}
  layer: {value: 256 KiB, documented: bank conflict example}
  read_write_conflict: {value: 0.8, fitted: vector time of 950-gelu-0}
  copy_conflict: {value: 0.2, assumed: a group serves a read and a write at once}

vector_pipe:
  partial_repeat: {value: 0, assumed: a vector function masks its last repeat}
  chained_count: {value: 0, assumed: each call is a vector function of its own}

# Each tensor call is a vector function, which takes a while to start and to drain. Unless a row says otherwise, its fixed
# cost is about that of a function with a load, its own instruction and a store. The costs per repeat follow from `registers.costs`.
vector:
  binary: {value: [26, 1, 1], fitted: vector time of 950-add-2 against 950-add-3}
  multiply: {value: [39, 1, 1], assumed: see above}
  compare: {value: [35, 1, 1], assumed: see above}
  logic: {value: [35, 1, 1], assumed: see above}
  unary: {value: [35, 1, 1], assumed: see above}
  copy: {value: [32, 1, 1], assumed: see above}
  fill: {value: [26, 1, 1], assumed: see above}
  exp: {value: [45, 4, 2], assumed: see above}
  sqrt: {value: [46, 4, 2], assumed: see above}
  divide: {value: [46, 4, 2], assumed: see above}
  fused: {value: [39, 1, 1], assumed: see above}
  multiply_add: {value: [39, 2, 2], assumed: see above}
  cast: {value: [37, 1, 1], assumed: see above}
  select: {value: [35, 1, 1], assumed: see above}
  reduce_repeat: {value: [51, 2, 2], assumed: its results go through an unaligned stream}
  reduce_repeat_extreme: {value: [45, 2, 2], assumed: as reduce_repeat}
  reduce_block: {value: [51, 1, 1], assumed: see above}
  reduce_block_extreme: {value: [45, 1, 1], assumed: see above}
  reduce_pair: {value: [38, 1, 1], assumed: see above}
  # Two passes with a barrier between them. Only the sum of these two rows is measured, at one length.
  reduce_whole: {value: [142, 2, 2], fitted: vector time of 950-softmax-0}
  reduce_whole_extreme: {value: [133, 2, 2], fitted: vector time of 950-softmax-0}
  gather: {value: [46, 6, 3], assumed: see above}
  gather_block: {value: [46, 3, 3], assumed: see above}
  gather_mask: {value: [46, 5, 5], assumed: see above}
  function: {value: [70, 24, 12], assumed: some twenty register instructions on two ports}

launch:
  fixed: {value: 598 ns, fitted: 950-empty-1}
  per_block: {value: 14.2 ns, fitted: 950-empty-64 against 950-empty-1}
  first_function: {value: 2964 ns, fitted: task time minus pipe times of the 950-softmax cases}

simt:
  schedulers: {value: 4, documented: architecture specification}
  simple: {value: 1, assumed: one instruction of a warp a cycle on each scheduler}
  special: {value: 4, assumed: as Exp on registers}
  divide: {value: 18.2, fitted: vector time of 950-idiv-0 against 950-idiv-1}
  long_divide: {value: 90, assumed: four times a division of 32 bits}
  elementary: {value: 48, fitted: the 950-hint cases}
  intricate: {value: 80, assumed: several such steps}
  large_angle: {value: 630, fitted: 950-sincos-1}
  dependence: {value: 4, assumed: the distance between dependent additions on registers}
  start: {value: 92, fitted: vector time of 950-idiv-1}
  warp_start: {value: 1.54, fitted: the 950-empty cases against 950-atomic-17}
  barrier: {value: 30, assumed: about one latency of UB}
  next_block: {value: 659 ns, fitted: task time against block time of the 950-idiv cases}
  exposed: {value: 0.739, fitted: 950-transpose-0 against 950-transpose-1}
  least_cache: {value: 32 KiB, documented: programming guide}
  most_cache: {value: 128 KiB, documented: programming guide}
  bank_pass: {value: 2.5, fitted: 950-transpose-5 against 950-transpose-6}
  hit_line: {value: 1.36, fitted: the 950-spmv cases}
  miss_line: {value: 2.83, fitted: the 950-gather-big cases}
  store_line: {value: 3.11, fitted: 950-transpose-2}
  local_latency: {value: 25, assumed: about three times a load into a register}
  load_latency: {value: 264, fitted: 950-transpose-0 against 950-transpose-1}
  miss_latency: {value: 217, fitted: the 950-gather-small cases}
  store_latency: {value: 249, fitted: 950-transpose-6 against 950-transpose-7}
  local_atomic: {value: 1.15, fitted: 950-atomic-8 against 950-atomic-2}
  posted_atomic: {value: 42.8 ns, fitted: 950-atomic-3}
  returned_atomic: {value: 176 ns, fitted: 950-atomic-12}
  l2_line_atomic: {value: 73.8 ns, fitted: 950-atomic-10 and 950-atomic-14}
  atomic_trip: {value: 36.5 ns, fitted: 950-atomic-5 and 950-atomic-6}

memory:
  capacity: {value: 128 GiB, documented: platform file}
  l2_capacity: {value: 128 MiB, documented: platform file}
  # One sector of a line of L2. The unaligned rows of 950-ub-4 and 950-l1-3 show that a sector moves by itself.
  granule: {value: 128, documented: cache overview}
  l2_rate: {value: 5098 GB/s, fitted: core time of 950-ub-6 against 950-ub-5}
  hbm_rate: {value: 1640 GB/s, fitted: MTE2 time of 950-ub-3}
  burst_overhead: {value: 19, fitted: MTE2 time of 950-ub-2 against 950-ub-3}
  write_back_cost: {value: 196, fitted: 950-add-4 and the 950-gelu cases}
  miss_latency: {value: 160 ns, fitted: 950-add-1 and MTE2 time of the 950-softmax cases}
  miss_rate: {value: 43.8, fitted: 950-add-1 and 950-mm-1}
  load_latency: {value: 76.2 ns, fitted: 950-add-2 against 950-add-3}
  cold_turn: {value: 0, fitted: 950-empty-64 against 950-empty-1}
  load:
    issue_interval: {value: 39, fitted: MTE2 time of 950-ub-1}
    latency: {value: 149 ns, fitted: MTE2 time of the 950-idiv and 950-softmax cases}
    short_request: {value: 1.2, assumed: as long as a whole granule}
    flag_drains: {value: true, fitted: MTE2 time of 950-softmax-3 against 950-softmax-5}
  store:
    latency: {value: 179 ns, fitted: MTE3 time of the 950-idiv and 950-softmax cases}
    short_request: {value: 1.1, assumed: as long as a whole granule}
  cube_load:
    latency: {value: 177 ns, fitted: MTE2 time of 950-mm-0 against 950-mm-1}
    rate: {value: 109, fitted: 950-l1-5 and MTE2 time of the 950-mmad cases}
    short_request: {value: 1.2, assumed: as long as a whole granule}
  cube_store:
    short_request: {value: 1.5, assumed: as long as a whole granule}

registers:
  start: {value: 12, fitted: vector time of 950-softmax-1 to 950-softmax-7}
  drain: {value: 7, fitted: vector time of 950-softmax-1 to 950-softmax-7}
  width: {value: 4, assumed: two arithmetic instructions and two of UB start in a cycle}
  queue: {value: 58, assumed: a third party's fit to the vendor's simulator}
  count: {value: 32, documented: architecture specification}
  masks: {value: 8, documented: architecture specification}
  reach: {value: 128, assumed: the queue and the 68 physical registers}
  # [latency, interval, interval with 16-bit elements]. The intervals are the manual's throughputs, for each port. The
  # latencies are from the same fit as the queue, less what forwarding saves.
  costs:
    load: {value: [9, 1, 1], assumed: see above}
    wide_load: {value: [10, 2, 2], assumed: see above}
    gather: {value: [14, 2, 2], assumed: see above}
    store: {value: [9, 1, 1], assumed: see above}
    scatter: {value: [12, 2, 2], assumed: see above}
    simple: {value: [3, 1, 1], assumed: see above}
    add: {value: [3, 1, 1], fitted: vector time of 950-softmax-1 to 950-softmax-7}
    multiply: {value: [8, 1, 1], fitted: vector time of 950-gelu-1}
    integer: {value: [5, 2, 2], assumed: see above}
    convert: {value: [5, 1, 1], assumed: see above}
    exp: {value: [13, 4, 8], assumed: see above}
    divide: {value: [14, 4, 8], assumed: see above}
    shuffle: {value: [6, 1, 1], assumed: see above}
    permute: {value: [10, 4, 4], assumed: see above}
    squeeze: {value: [14, 5, 5], assumed: see above}
    histogram: {value: [16, 8, 8], assumed: see above}
    reduce_sum: {value: [19, 1, 1], assumed: see above}
    reduce_extreme: {value: [13, 1, 1], assumed: see above}
    precise: {value: [50, 14, 18], assumed: a sequence of about ten instructions}
    emulated: {value: [10, 3, 3], assumed: a few 32-bit instructions for 32 lanes of 64 bits}
    integer_divide: {value: [100, 40, 40], assumed: a sequence of about twenty instructions}
    count: {value: [1, 1, 1], assumed: it takes a place in the queue and no port}
    barrier: {value: [4, 1, 1], assumed: no figure is published}

# tools/calibrate writes these.
ranges:
  library: {value: 1.32, fitted: the left-out errors}
  cube: {value: 1.25, fitted: the left-out errors}
  scalar: {value: 1.4, fitted: the left-out errors}
  vector: {value: 1.43, fitted: the left-out errors}
  copy: {value: 1.51, fitted: the left-out errors}
