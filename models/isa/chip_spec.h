// A chip's parameters, as its chip file gives them. docs/chips.md says what each key means.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "models/isa/launch_class.h"
#include "models/isa/pipe.h"
#include "models/isa/thread_costs.h"
#include "models/isa/units.h"

namespace ascsim {

/// A throughput in fixed point, so that every host computes the same cycles.
struct Rate {
    static constexpr std::int64_t kScale = 1024;
    /// Bytes per cycle, times kScale. Above zero.
    std::int64_t scaled = kScale;

    /// In 1/kScale of a cycle.
    constexpr std::int64_t fine_time(Bytes bytes) const {
        // Most terms of a copy's time are zero, and a division is slow.
        return bytes == Bytes(0) ? 0 : divide_up(bytes.value * kScale * kScale, scaled);
    }
    constexpr Cycles time(Bytes bytes) const { return Cycles(divide_up(bytes.value * kScale, scaled)); }
};

struct CoreSpec {
    int count = 0;
    /// Instructions that each pipe's queue holds. Zero for a pipe that this kind of core lacks, and for Scalar.
    std::array<int, kPipeCount> queue_depth{};
    /// Zero for a memory that this kind of core lacks.
    std::array<Bytes, kSpaceCount> capacity{};
    Bytes data_cache;
    Bytes instruction_cache;

    bool has(Pipe pipe) const { return pipe == Pipe::Scalar || queue_depth[index_of(pipe)] > 0; }
    bool has(Space space) const { return space == Space::Gm || capacity[index_of(space)] > Bytes(0); }
};

/// The scalar unit's pipeline, which runs the kernel's own code. Times are in 1/Rate::kScale of a cycle.
struct ScalarPipeline {
    int issue_width = 1;
    /// From the start of an operation until its result can be used.
    std::int64_t multiply = 0;
    std::int64_t floating = 0;
    std::int64_t local_load = 0;
    std::int64_t cached_load = 0;
    /// These hold the unit.
    std::int64_t divide = 0;
    std::int64_t long_divide = 0;
    std::int64_t float_divide = 0;
    std::int64_t local_interval = 0;
    std::int64_t branch = 0;
};

/// How large device code is, and what a line of it takes to reach the instruction cache.
struct FetchCosts {
    Bytes line{1};
    /// The first time that a core runs a kernel, before any code: its arguments and first line come from HBM.
    Cycles first;
    /// For a line from HBM, and for one that the cache has dropped, from L2.
    Cycles cold;
    Cycles again;
    /// A scalar operation, or a cycle of an API call; and the code around a copy or compute instruction.
    Bytes operation_size;
    Bytes instruction_size;
};

/// What the vendor's Matmul object spends beyond the instructions that it issues.
struct MatmulCosts {
    /// On each core of a mixed kernel: to register the objects, and to send or receive a request.
    Cycles connect;
    Cycles message;
    /// For each request, each step along K, and each piece that is loaded into L1.
    Cycles request;
    Cycles step;
    Cycles piece;
    /// The share of those three that is left with constant tiling, in 1/Rate::kScale.
    std::int64_t constant_tiling = 0;
    Bytes code_size;
};

/// What the scalar unit spends on each kind of API call.
struct ScalarCosts {
    Cycles start_up;
    Cycles instruction;
    /// On top of that, for a call whose counts or strides are known only at run time.
    Cycles run_time_setup;
    /// On top of both, for a vector call whose count changes within its loop.
    Cycles mask_setup;
    /// For a call of the high-level library, beyond its instructions.
    Cycles library_call;
    Cycles flag;
    Cycles register_access;
    Cycles pipe_construction;
    Cycles init_buffer;
    Cycles queue_call;
    /// A load or store within a library call, or a call on the data cache.
    Cycles library_access;
    Cycles cache_miss;
    ScalarPipeline pipeline;
    FetchCosts fetch;
    MatmulCosts matmul;
};

/// A vector instruction takes `fixed` plus a cost per repeat, which depends on the width of its elements.
struct VectorCost {
    Cycles fixed;
    Cycles per_repeat_16bit;
    Cycles per_repeat_32bit;
};

struct VectorPipeCosts {
    /// Once in each block, with its first vector instruction.
    Cycles start_up;
    /// The shortest time from one instruction's start to that of the next, independent one.
    Cycles issue_interval;
    /// For the first instruction after a wait that a TQue issued.
    Cycles queue_handover;
    /// For a count that is not a whole number of repeats, with two sources.
    Cycles partial_repeat;
    /// For an instruction with a count that follows at once on one whose result it reads or overwrites.
    Cycles chained_count;
};

/// A register instruction's result can be used `latency` after its start, and it holds its port for an interval.
struct RegisterCost {
    Cycles latency;
    Cycles interval;
    Cycles interval_16bit;
};

/// The vector unit as vector functions program it. It has no costs on a chip that lacks them.
struct RegisterUnitSpec {
    Cycles start;
    Cycles drain;
    /// The instructions that enter its queue in a cycle, and that can wait there.
    int width = 1;
    int queue = 1;
    /// More live values than this go through the stack.
    int registers = 0;
    int masks = 0;
    /// A load can overtake a store that is at most so many instructions before it.
    int reach = 0;
    std::map<std::string, RegisterCost, std::less<>> costs;
};

struct BankSpec {
    /// Zero for a chip whose banks are not modelled.
    int groups = 0;
    /// The banks that take a group's blocks in turn. Reads of different ones do not collide; writes do.
    int ways = 1;
    /// Within this much of UB, a group's blocks are all in one bank.
    Bytes layer;
    /// What a read and a write in one bank add to a repeat, in 1/Rate::kScale of a cycle.
    std::int64_t read_write_conflict = 0;
    /// The repeats that an instruction reads before its first write, which are free of such conflicts.
    std::int64_t write_lag = 1;
    /// The share of its speed that a load loses while the vector pipe uses the banks, in 1/Rate::kScale and below 1.
    std::int64_t copy_conflict = 0;
};

/// One direction between a core and global memory.
struct PortSpec {
    /// The shortest time from one copy's start to the next one's.
    Cycles issue_interval;
    /// The latency and rate of what L2 serves. A long burst takes the time of every granule that it touches.
    Cycles latency;
    Rate rate;
    /// Whether a copy waits for the earlier ones to land if a flag was set between them.
    bool flag_drains = false;
    /// The least time of a request for a burst that is shorter than a granule, in 1/Rate::kScale of a cycle.
    std::int64_t short_request = 0;
};

struct GlobalMemorySpec {
    Bytes capacity;
    Bytes l2_capacity;
    /// What a request and an L2 line cover, a power of two; and the smallest part of that which moves.
    Bytes granule;
    Bytes sector;
    /// Both are shared by the reads and writes of all cores.
    Rate l2_rate;
    Rate hbm_rate;
    /// The bytes of HBM's bandwidth that a burst takes beyond its own, and that the write-back of a granule takes.
    Bytes burst_overhead;
    Bytes write_back_cost;

    /// What a miss adds to an engine's latency, and the rate at which one engine reads from HBM.
    Cycles miss_latency;
    Rate miss_rate;
    /// What a store to a granule that L2 does not hold adds to it.
    Cycles write_miss_latency;
    /// At utilisation u of HBM, averaged over `load_window`, a miss takes load_latency * u / (1 - u) longer. u counts
    /// up to `load_ceiling`, which is in 1/Rate::kScale and below 1.
    Cycles load_latency;
    Cycles load_window;
    std::int64_t load_ceiling = 0;
    /// The rate of reads that `same_address_crowd` or more other cores make at the same time. Fewer cost in proportion.
    Rate same_address_rate;
    int same_address_crowd = 1;
    /// How long a load and a store keep other cores from the granule in which they start.
    Cycles load_turn;
    Cycles store_turn;
    /// How long a core that fetches a kernel for the first time holds up the next one.
    Cycles cold_turn;

    PortSpec load;
    PortSpec store;
    /// The engines of a cube core.
    PortSpec cube_load;
    PortSpec cube_store;
};

/// An instruction of these pipes holds its pipe for its work plus `overhead`, and is complete `latency` later.
struct CubeCosts {
    /// The work of Mmad is one cycle for each pair of fractals, or `float_step` for float outside HF32 mode.
    Cycles mmad_overhead;
    Cycles mmad_latency;
    Cycles float_step;
    /// The shortest time between two steps along k, which add to the same fractals of the result.
    Cycles accumulate_interval;

    Cycles load_overhead;
    Cycles load_latency;
    /// From L1: to L0A, to L0B, to the tables of biases and scales, and to or from UB.
    Rate l0a_rate;
    Rate l0b_rate;
    Rate table_rate;
    Rate ub_rate;
    /// The share of its speed that a copy into L1 loses while such a load reads L1, in 1/Rate::kScale and below 1.
    std::int64_t l1_conflict = 0;

    /// The bytes of L0C that Fixpipe reads, and the latency of what it does not send to GM.
    Rate fixpipe_rate;
    /// The bytes that it writes into L1, or into each UB.
    Rate fixpipe_write_rate;
    Cycles fixpipe_latency;
};

struct LaunchCosts {
    Cycles fixed;
    Cycles per_block;
    /// For a cold launch that has a vector function or a tensor call.
    Cycles first_function;
};

struct ChipSpec {
    std::string name;
    std::string description;
    /// Whether the timing constants were checked against measurements of this chip, before any change.
    bool calibrated = false;
    /// The timing values that the user changed: `clock_mhz: 900, memory.hbm_rate: 800 GB/s`.
    std::string timing_changes;
    /// A sentence for each key that its file has and the model no longer reads.
    std::vector<std::string> retired_keys;
    /// By LaunchClass: the factor, times Rate::kScale, within which the chip's time lies eight times in ten. Zero if
    /// no such launch was measured.
    std::array<std::int64_t, kLaunchClassNames.size()> ranges{};
    /// The values of __NPU_ARCH__, which picks the generation's table in models/arch/, and of __CCE_AICORE__.
    int npu_arch = 0;
    int cce_aicore = 0;
    /// The family as host code knows it, such as Ascend910_93. Empty for the first family of its generation.
    std::string soc;
    int clock_mhz = 0;
    std::array<CoreSpec, kCoreKindCount> cores;
    /// Ids for each directed pair of pipes.
    int event_ids = 0;
    /// Whether half and bfloat16 overflow gives infinity, rather than the largest finite value, at a kernel's start.
    bool inf_nan = true;
    /// The top of UB, which some API calls use as scratch space.
    Bytes reserved_ub;
    Bytes system_workspace;

    Cycles flag_latency;
    Cycles cross_core_latency;
    /// What a flag over all cores takes longer for each of them.
    Cycles cross_core_turn;
    ScalarCosts scalar;
    std::map<std::string, VectorCost, std::less<>> vector_costs;
    VectorPipeCosts vector_pipe;
    RegisterUnitSpec registers;
    BankSpec banks;
    CubeCosts cube;
    ThreadCosts threads;
    GlobalMemorySpec memory;
    LaunchCosts launch;

    const CoreSpec& core(CoreKind kind) const { return cores[index_of(kind)]; }
    /// Cube and vector pipes share one core and one scalar unit.
    bool coupled() const { return core(CoreKind::Cube).count == 0; }
    int core_count() const { return core(CoreKind::Vector).count + core(CoreKind::Cube).count; }
    /// A group is one cube core with its vector cores, or one core of a coupled chip.
    int vectors_per_group() const { return coupled() ? 1 : core(CoreKind::Vector).count / core(CoreKind::Cube).count; }

    /// Vector cores are numbered first, then cube cores.
    CoreId core_id(CoreKind kind, int position) const {
        return static_cast<CoreId>(kind == CoreKind::Vector ? position : core(CoreKind::Vector).count + position);
    }
    CoreKind kind_of(CoreId id) const {
        return static_cast<int>(id) < core(CoreKind::Vector).count ? CoreKind::Vector : CoreKind::Cube;
    }
    /// Among the cores of its kind.
    int position_of(CoreId id) const {
        return static_cast<int>(id) - (kind_of(id) == CoreKind::Vector ? 0 : core(CoreKind::Vector).count);
    }
    int group_of(CoreId id) const {
        return position_of(id) / (kind_of(id) == CoreKind::Vector ? vectors_per_group() : 1);
    }
    /// Whether the cores of a group reach each other's UB and L1.
    bool shares_memories() const { return core(CoreKind::Vector).has(Space::CubeL1); }
    /// The core that owns a memory which this core reaches.
    CoreId owner_of(CoreId id, Space space) const {
        if (!is_borrowed(space) && space != Space::SsBuffer) return id;
        if (owners_name(space) != Space::Ub) return core_id(CoreKind::Cube, group_of(id));
        return core_id(CoreKind::Vector, group_of(id) * vectors_per_group() + (space == Space::SecondUb ? 1 : 0));
    }
    /// What a core waits for those before it, when they all fetch a kernel for the first time.
    Cycles cold_wait(CoreId id) const { return memory.cold_turn * position_of(id); }
    /// As the vendor's tools name it: core0.veccore1, core3.cubecore0.
    std::string core_name(CoreId id) const {
        const std::string group = "core" + std::to_string(group_of(id));
        if (kind_of(id) == CoreKind::Cube) return group + ".cubecore0";
        return group + ".veccore" + std::to_string(static_cast<int>(id) % vectors_per_group());
    }

    double microseconds(Cycles time) const { return static_cast<double>(time.value) / clock_mhz; }
};

}  // namespace ascsim
