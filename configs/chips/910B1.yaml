# Atlas A2 training series, 48 vector cores. docs/chips.md explains the keys and lists the sources.
version: 1
name: 910B1
description: Atlas A2, 24 cube and 48 vector cores, 64 GiB
calibrated: false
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

# Times are in core cycles, and rates in bytes per cycle.
flag_latency: {value: 2, assumed: two hand-offs take under 14 ns in op-1core}
cross_core_latency: {value: 100, assumed: no measurement is published}

scalar:
  start_up: {value: 500, assumed: part of the start-up of bw-relu-b1}
  instruction: {value: 4, fitted: scalar time of dk-add-1}
  flag: {value: 1, fitted: scalar time of dk-add-1}
  register_access: {value: 1, documented: mask reuse guide}
  pipe_construction: {value: 300, assumed: part of the start-up of bw-relu-b1}
  init_buffer: {value: 100, assumed: part of the start-up of bw-relu-b1}
  queue_call: {value: 23, fitted: scalar time of bw-relu-b1 against bw-relu-b64}
  local_access: {value: 11, fitted: scalar time of dk-add-0}
  cache_hit: {value: 11, assumed: as a local access}
  cache_miss: {value: 400, assumed: about a copy's latency}

# Each row is [fixed, per repeat of 16-bit elements, per repeat of 32-bit elements].
vector:
  binary: {value: [22, 1, 1], documented: vector performance table}
  unary: {value: [24, 1, 1], documented: vector performance table}
  copy: {value: [22, 1, 1], documented: vector performance table}
  exp: {value: [31, 4, 2], documented: vector performance table}
  sqrt: {value: [39, 4, 2], documented: vector performance table}
  divide: {value: [31, 4, 4], documented: vector performance table}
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

memory:
  capacity: {value: 64 GiB, documented: platform file}
  l2_capacity: {value: 192 MiB, documented: platform file}
  hbm_rate: {value: 815, fitted: MTE2 time of dk-ub-3}
  load:
    issue_interval: {value: 21, fitted: MTE2 time of dk-ub-1}
    latency: {value: 450, fitted: MTE2 time of dk-add-1}
    rate: {value: 64, fitted: MTE2 time of dk-add-1}
  store:
    issue_interval: {value: 21, assumed: as for loads}
    latency: {value: 205, fitted: MTE3 time of dk-add-1}
    rate: {value: 92, fitted: MTE3 time of dk-add-1}

launch:
  fixed: {value: 810, fitted: task minus core time of dk-add-1}
  per_block: {value: 60, fitted: task minus core time of the bw-relu cases}
