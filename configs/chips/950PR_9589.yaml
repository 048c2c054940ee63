# Ascend 950PR, 64 vector cores. What it does not state is as on the 910B1.
version: 1
extends: 910B1
name: 950PR_9589
description: Ascend 950PR, 32 cube and 64 vector cores, 128 GiB
calibrated: false
ranges: null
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

cube:
  float_step: {value: 8, documented: cube performance table}
  l0b_rate: {value: 256, documented: cube performance table}
  fixpipe_write_rate: {value: 128, documented: cube performance table}

# The top 8 KiB of UB are the stack of vector functions and the API's scratch space.
reserved_ub: {value: 8 KiB, documented: architecture specification}

banks:
  groups: {value: 8, documented: migration guide}
  ways: {value: 2, documented: bank conflict example}
  layer: {value: 256 KiB, documented: bank conflict example}
  copy_conflict: {value: 0.2, assumed: a group serves a read and a write at once}

vector_pipe:
  partial_repeat: {value: 0, assumed: a vector function masks its last repeat}
  chained_count: {value: 0, assumed: each call is a vector function of its own}

# Each tensor call is a vector function, which takes a while to start and to drain.
vector:
  binary: {value: [24, 1, 1], fitted: vector time of 950-add-2 against 950-add-3}
  multiply: {value: [25, 1, 1], assumed: as binary}
  exp: {value: [36, 4, 2], assumed: as binary with the rates of the 910B1}
  function: {value: [60, 24, 12], assumed: some twenty register instructions on two ports}

launch:
  fixed: {value: 540 ns, fitted: 950-empty-1}
  per_block: {value: 15 ns, fitted: 950-empty-64 against 950-empty-1}

simt:
  schedulers: {value: 4, documented: architecture specification}
  simple: {value: 1, assumed: one instruction of a warp a cycle on each scheduler}
  special: {value: 4, assumed: as Exp on registers}
  divide: {value: 23, fitted: vector time of 950-idiv-0 against 950-idiv-1}
  long_divide: {value: 90, assumed: four times a division of 32 bits}
  elementary: {value: 30, assumed: a range reduction and a short polynomial}
  intricate: {value: 80, assumed: several such steps}
  large_angle: {value: 700, fitted: 950-sincos-1}
  dependence: {value: 4, assumed: the distance between dependent additions on registers}
  start: {value: 100, fitted: vector time of 950-idiv-1}
  warp_start: {value: 1, assumed: one warp a cycle}
  barrier: {value: 30, assumed: about one latency of UB}
  next_block: {value: 550 ns, fitted: task time against block time of the 950-idiv cases}
  exposed: {value: 0.6, fitted: 950-transpose-0 against 950-transpose-1}
  least_cache: {value: 32 KiB, documented: programming guide}
  most_cache: {value: 128 KiB, documented: programming guide}
  bank_pass: {value: 1.9, fitted: 950-transpose-5 against 950-transpose-6}
  hit_line: {value: 1, assumed: one line a cycle}
  miss_line: {value: 2.35, fitted: the 950-gather-big cases}
  store_line: {value: 2.9, fitted: 950-transpose-2}
  local_latency: {value: 25, assumed: about three times a load into a register}
  load_latency: {value: 400, fitted: 950-transpose-0 against 950-transpose-1}
  miss_latency: {value: 220, assumed: as for a copy engine}
  store_latency: {value: 300, fitted: 950-transpose-6 against 950-transpose-7}
  local_atomic: {value: 1.4, fitted: 950-atomic-8 against 950-atomic-2}
  posted_atomic: {value: 43 ns, fitted: 950-atomic-3}
  returned_atomic: {value: 176 ns, fitted: 950-atomic-12}
  granule_atomic: {value: 72 ns, fitted: 950-atomic-10 and 950-atomic-14}
  atomic_trip: {value: 34 ns, fitted: 950-atomic-5 and 950-atomic-6}

memory:
  cold_turn: {value: 0, fitted: 950-empty-64 against 950-empty-1}
  hbm_rate: {value: 1640 GB/s, fitted: MTE2 time of 950-ub-3}
  l2_rate: {value: 5200 GB/s, documented: best practice examples}
  capacity: {value: 128 GiB, documented: platform file}
  l2_capacity: {value: 128 MiB, documented: platform file}

registers:
  start: {value: 12, fitted: vector time of 950-softmax-1 to 950-softmax-7}
  drain: {value: 8, fitted: vector time of 950-softmax-1 to 950-softmax-7}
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
    multiply: {value: [7, 1, 1], fitted: vector time of 950-gelu-1}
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
