// Totals over a whole launch, however long it is: what the roofline and the rules need beyond the critical path.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/advice/record/phases.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

/// What the copies did with one GM allocation.
struct TensorUse {
    Range allocation;
    std::string name;
    /// From the first byte touched to the last.
    Range touched;
    Bytes read;
    Bytes written;
    /// Granules read, and those of them that came from HBM.
    std::int64_t requests = 0;
    std::int64_t misses = 0;
    /// In a record: the share of what it loads that L2 holds at the start.
    double held = 0;
    bool bypasses_l2 = false;
    SiteId first_load = SiteId::None;

    /// About how many different bytes were touched.
    Bytes footprint() const { return std::min(touched.size(), read + written); }
};

/// What one call site did, on all cores.
struct SiteUse {
    std::int64_t instructions = 0;
    std::int64_t full_barriers = 0;
    /// When its first instruction or scalar access was issued, on the chip's clock. Zero if it has none.
    Cycles first_use;
    /// What its first instruction touches in a core's own memories.
    Access local;
    Bytes gm_read;
    Bytes gm_written;
    Bytes longest_copy;
    /// Scalar loads and stores, and those of them that lay as far from the last one as that did from its predecessor.
    std::int64_t accesses = 0;
    std::int64_t regular_accesses = 0;
    Address last_access;
    Bytes last_step;
};

struct CoreUse {
    CoreId id{};
    std::int64_t blocks = 0;
    /// The time that its instructions and scalar accesses take with the chip to themselves.
    Cycles work;
    Cycles finish;
};

/// What the calls of a SIMT function at one site did, on all cores.
struct ThreadUseTotals {
    int threads = 0;
    int bound = 0;
    std::int64_t warps = 0;
    ThreadTotals totals;
    std::map<SiteId, ThreadLine> lines;
};

/// Its times count from the start of the launch.
struct LaunchTotals {
    std::vector<TensorUse> tensors;
    /// By SiteId.
    std::vector<SiteUse> sites;
    /// By CoreId. Those that took no part have no blocks.
    std::vector<CoreUse> cores;
    std::map<SiteId, ThreadUseTotals> threads;
    Cycles origin;
    /// When the first instruction or scalar access began. Zero for none.
    Cycles first_work;
    /// In 1/Rate::kScale of a cycle.
    std::int64_t hbm_work = 0;
    std::int64_t vector_repeats = 0;
    std::int64_t vector_lanes = 0;
    /// The cube's arithmetic on whole fractals, and the cycles that it takes without any overhead.
    std::int64_t cube_flop = 0;
    Cycles cube_time;
    /// Whether the cores were cold.
    bool fetched_code = false;
    bool signals_across_cores = false;
    /// Whether the two vector cores of a group wait for one another.
    bool signals_in_pairs = false;
    /// Kept only for a launch that gets advice. Its times are those of the chip's clock.
    PhaseLog log;

    LaunchTotals() = default;
    LaunchTotals(const ChipSpec& chip, Cycles start);

    void count_instruction(const ChipSpec& chip, const Step& step);
    void count_barrier(SiteId site) { ++use_of(site).full_barriers; }
    void count_signal(const Command& set);
    void count_code(const ScalarWork& work);
    void count_accesses(const ElementRun& run);
    void count_threads(const ThreadsFinished& function);
    void count_block(const BlockEvent& finished);

    Bytes gm_bytes() const;
    Bytes footprint() const;
    /// The least time in which HBM and L2 can serve these copies.
    Cycles memory_floor(const GlobalMemorySpec& memory) const;
    /// The share of the time from the first work until `end` that HBM was busy.
    double hbm_load(Cycles end) const;

private:
    void count_product(const Instruction& product, const CubeCosts& costs);
    SiteUse& use_of(SiteId site);
    TensorUse& use_of(Range allocation, Range first_touch);
    void count_copy(const Step& step, const TransferTime& transfer);
    void count_work(CoreId core, Cycles start, Cycles time);
};

}  // namespace ascsim
