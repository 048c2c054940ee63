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

# A plain time is in core cycles, and a plain rate in bytes per cycle. Names such as dk-add-1 are the measured cases of
# docs/accuracy.md.
flag_latency: {value: 3, fitted: period minus pipe times of op-1core and dk-add-1}
cross_core_latency: {value: 100, assumed: no measurement is published}

scalar:
  # Only the sum of start_up, pipe_construction and two init_buffer is measured.
  start_up: {value: 510, fitted: core time minus pipe times of bw-relu-b1}
  pipe_construction: {value: 300, assumed: a share of that start-up}
  init_buffer: {value: 100, assumed: a share of that start-up}
  cold_start: {value: 885 ns, fitted: core time minus pipe times of the op-small cases}
  instruction: {value: 4, fitted: scalar time of dk-add-1}
  flag: {value: 1, fitted: scalar time of dk-add-1}
  register_access: {value: 1, documented: mask reuse guide}
  queue_call: {value: 22, fitted: scalar time of bw-relu-b1 against bw-relu-b64}
  local_access: {value: 11, fitted: scalar time of dk-add-0}
  cache_hit: {value: 11, assumed: as a local access}
  cache_miss: {value: 180 ns, assumed: between a copy's latency from L2 and from HBM}

vector_pipe:
  start_up: {value: 28, fitted: vector time of dk-add-0 and bw-relu-b1}
  issue_interval: {value: 4, documented: msKPP's table}
  queue_handover: {value: 12, fitted: vector time of op-1core and bw-relu-b64 against dk-add-1}
  partial_repeat: {value: 16, documented: PTO cost model}

banks:
  groups: {value: 16, documented: bank conflict example}
  layer: {value: 64 KiB, documented: bank conflict example}
  read_write_conflict: {value: 0.77, fitted: loop time of dk-bank-5}

# Each row is [fixed, per repeat of 16-bit elements, per repeat of 32-bit elements]. The costs per repeat are from the source
# named. The fixed costs are from the PTO cost model, or assumed to be 24 where it has none; binary's is fitted to dk-bank-1.
vector:
  binary: {value: [22, 1, 1], documented: vector performance table}
  unary: {value: [23, 1, 1], documented: vector performance table}
  copy: {value: [22, 1, 1], documented: vector performance table}
  exp: {value: [31, 4, 2], documented: vector performance table}
  sqrt: {value: [39, 4, 2], documented: vector performance table}
  divide: {value: [31, 4, 4], documented: PTO cost model and msKPP's table}
  multiply_add: {value: [24, 2, 2], documented: vector performance table}
  cast: {value: [24, 1, 1], documented: vector performance table}
  compare: {value: [24, 1, 1], documented: vector performance table}
  select: {value: [24, 1, 1], documented: vector performance table}
  reduce_repeat: {value: [46, 7, 7], documented: vector performance table}
  reduce_block: {value: [35, 7, 1], documented: vector performance table}
  reduce_pair: {value: [35, 1, 1], documented: vector performance table}
  gather: {value: [24, 24, 12], documented: msKPP's table}
  gather_block: {value: [24, 3, 3], documented: vector performance table}
  gather_mask: {value: [24, 2, 2], documented: vector performance table}
  # A repeat of a sort is 32 elements.
  sort: {value: [24, 16, 16], documented: vector performance table}
  transpose: {value: [24, 4, 4], assumed: no measurement is published}

cube:
  mmad_overhead: {value: 10, fitted: CUBE time of dk-mmbasic-1}
  mmad_latency: {value: 52, fitted: a lone Mmad takes about 62 cycles more than its fractals in dk-mm-0 and dk-mm-1}
  float_step: {value: 2, documented: cube performance table}
  # Only the sum of one latency and five overheads is measured.
  load_overhead: {value: 16, fitted: MTE1 time of dk-mmbasic-1}
  load_latency: {value: 30, assumed: a share of that time}
  l0a_rate: {value: 256, documented: cube performance table}
  l0b_rate: {value: 128, documented: cube performance table}
  table_rate: {value: 32, documented: cube performance table}
  ub_rate: {value: 128, documented: platform file}
  fixpipe_rate: {value: 256, documented: cube performance table}
  fixpipe_latency: {value: 30, assumed: as load_latency}

memory:
  capacity: {value: 64 GiB, documented: platform file}
  l2_capacity: {value: 192 MiB, documented: platform file}
  granule: {value: 512, documented: same-address guide}
  sector: {value: 128, fitted: L2 counters of dk-ub-5}
  l2_rate: {value: 6000 GB/s, fitted: core time of dk-ub-6 against dk-ub-5}
  hbm_rate: {value: 1525 GB/s, fitted: MTE2 time of dk-add-5}
  burst_overhead: {value: 58, fitted: MTE2 time of dk-ub-2 against dk-ub-3}
  write_back_cost: {value: 880, fitted: MTE2 time of dk-add-4 and the dk-nd2nz cases}
  miss_latency: {value: 128 ns, fitted: MTE2 time of op-1core and dk-add-1}
  miss_rate: {value: 69, fitted: MTE2 time of op-1core and dk-add-1}
  load_latency: {value: 55 ns, fitted: MTE2 time of op-8core against op-1core}
  load_window: {value: 4000 ns, assumed: about ten loaded latencies}
  load_ceiling: {value: 0.94, assumed: beyond it the queue of whole transfers sets the time}
  same_address_rate: {value: 2300 GB/s, fitted: MTE2 time of dk-ub-7}
  same_address_crowd: {value: 8, assumed: a few readers cost little}
  load:
    issue_interval: {value: 21, fitted: MTE2 time of dk-ub-1}
    latency: {value: 112 ns, documented: msKPP's table for the 910B3}
    rate: {value: 127, documented: msKPP's table for the 910B3}
    flag_drains: {value: false, fitted: MTE2 time of op-1core}
  store:
    issue_interval: {value: 21, assumed: as for loads}
    latency: {value: 110 ns, fitted: MTE3 time of op-1core and dk-add-1}
    rate: {value: 110, fitted: MTE3 time of op-1core and bw-relu-b64}
    flag_drains: {value: true, fitted: MTE3 time of the bw-relu cases}
  cube_load:
    issue_interval: {value: 21, assumed: as on a vector core}
    latency: {value: 121 ns, documented: msKPP's table}
    # Most loads to L1 convert ND to NZ, and this is their peak of 204 GiB/s. A plain copy reaches 170 on the chip.
    rate: {value: 120, documented: msKPP's table}
    flag_drains: {value: false, assumed: as on a vector core}
  cube_store:
    issue_interval: {value: 21, assumed: as on a vector core}
    latency: {value: 46 ns, documented: msKPP's table}
    rate: {value: 116, documented: msKPP's table}
    flag_drains: {value: true, assumed: as on a vector core}

launch:
  fixed: {value: 500 ns, fitted: task minus core time of the one-block cases}
  per_block: {value: 28 ns, fitted: task minus core time of the bw-relu cases}
