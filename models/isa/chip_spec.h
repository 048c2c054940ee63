// A chip's parameters, as its chip file gives them. docs/chips.md says what each key means.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "models/isa/pipe.h"
#include "models/isa/units.h"

namespace ascsim {

/// A throughput in fixed point, so that every host computes the same cycles.
struct Rate {
    static constexpr std::int64_t kScale = 1024;
    /// Bytes per cycle, times kScale. Above zero.
    std::int64_t scaled = kScale;

    /// In 1/kScale of a cycle.
    constexpr std::int64_t fine_time(Bytes bytes) const { return divide_up(bytes.value * kScale * kScale, scaled); }
    constexpr Cycles time(Bytes bytes) const { return Cycles(divide_up(bytes.value * kScale, scaled)); }
};

struct CoreSpec {
    int count = 0;
    /// Instructions that each pipe's queue holds. Zero for a pipe that this kind of core lacks, and for Scalar.
    std::array<int, kPipeCount> queue_depth{};
    /// Zero for a memory that this kind of core lacks.
    std::array<Bytes, kSpaceCount> capacity{};
    Bytes data_cache;

    bool has(Pipe pipe) const { return pipe == Pipe::Scalar || queue_depth[index_of(pipe)] > 0; }
    bool has(Space space) const { return space == Space::Gm || capacity[index_of(space)] > Bytes(0); }
};

/// What the scalar unit spends on each kind of API call.
struct ScalarCosts {
    Cycles start_up;
    Cycles instruction;
    Cycles flag;
    Cycles register_access;
    Cycles pipe_construction;
    Cycles init_buffer;
    Cycles queue_call;
    Cycles local_access;
    Cycles cache_hit;
    Cycles cache_miss;
};

/// A vector instruction takes `fixed` plus a cost per repeat, which depends on the width of its elements.
struct VectorCost {
    Cycles fixed;
    Cycles per_repeat_16bit;
    Cycles per_repeat_32bit;
};

/// One direction between a core and global memory.
struct PortSpec {
    /// The shortest time from one copy's start to the next one's.
    Cycles issue_interval;
    Cycles latency;
    Rate rate;
};

struct GlobalMemorySpec {
    Bytes capacity;
    Bytes l2_capacity;
    /// Shared by the reads and writes of all cores.
    Rate hbm_rate;
    PortSpec load;
    PortSpec store;
};

struct LaunchCosts {
    Cycles fixed;
    Cycles per_block;
};

struct ChipSpec {
    std::string name;
    std::string description;
    /// Whether the timing constants were checked against measurements of this chip.
    bool calibrated = false;
    /// The values of __NPU_ARCH__ and __CCE_AICORE__.
    int npu_arch = 0;
    int cce_aicore = 0;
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
    ScalarCosts scalar;
    std::map<std::string, VectorCost, std::less<>> vector_costs;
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
    int group_of(CoreId id) const {
        const int number = static_cast<int>(id);
        return kind_of(id) == CoreKind::Vector ? number / vectors_per_group() : number - core(CoreKind::Vector).count;
    }
    /// As the vendor's tools name it: core0.veccore1, core3.cubecore0.
    std::string core_name(CoreId id) const {
        const std::string group = "core" + std::to_string(group_of(id));
        if (kind_of(id) == CoreKind::Cube) return group + ".cubecore0";
        return group + ".veccore" + std::to_string(static_cast<int>(id) % vectors_per_group());
    }

    double microseconds(Cycles time) const { return static_cast<double>(time.value) / clock_mhz; }
};

}  // namespace ascsim
