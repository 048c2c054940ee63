#include "sim/advice/record/launch_totals.h"

#include <algorithm>

#include "models/ops/cube/fractal.h"
#include "models/timing/cube_timing.h"
#include "models/timing/scalar_timing.h"
#include "sim/advice/record/record.h"

namespace ascsim {

LaunchTotals::LaunchTotals(const ChipSpec& chip, Cycles start)
    : cores(static_cast<std::size_t>(chip.core_count())), origin(start) {}

SiteUse& LaunchTotals::use_of(SiteId site) {
    if (index_of(site) >= sites.size()) sites.resize(index_of(site) + 1);
    return sites[index_of(site)];
}

TensorUse& LaunchTotals::use_of(Range allocation, Range first_touch) {
    const auto found = std::ranges::lower_bound(tensors, allocation.begin, {},
                                                [](const TensorUse& tensor) { return tensor.allocation.begin; });
    if (found != tensors.end() && found->allocation.begin == allocation.begin) return *found;
    return *tensors.insert(found, {.allocation = allocation, .touched = first_touch});
}

void LaunchTotals::count_work(CoreId core, Cycles start, Cycles time) {
    if (first_work == Cycles(0) || start - origin < first_work) first_work = start - origin;
    cores[index_of(core)].work += time;
}

void LaunchTotals::count_product(const Instruction& product, const CubeCosts& costs) {
    // A repeat multiplies two fractals, which are one block deep.
    const std::int64_t depth = kBlockBytes * 8 / std::max(bits_of(product.src().dtype), 1);
    cube_flop += 2 * product.repeats * kFractalRows * kFractalRows * depth;
    cube_time += mmad_time(product, costs) - costs.mmad_overhead;
}

void LaunchTotals::count_instruction(const ChipSpec& chip, const Step& step) {
    const TransferTime* transfer = step.transfer;
    const Instruction& instruction = *step.command.instruction;
    if (SiteUse& site = use_of(step.command.site); site.instructions++ == 0) {
        site.first_use = step.command.issued;
        if (const Access* local = local_access(instruction)) site.local = *local;
    }
    count_work(step.core, step.start, transfer != nullptr ? transfer->own : step.end - step.start);
    log.worked_until(step.core, step.end);
    if (transfer != nullptr) return count_copy(step, *transfer);
    if (instruction.pipe == Pipe::Cube) count_product(instruction, chip.cube);
    if (instruction.pipe != Pipe::Vector) return;
    constexpr int kWideLanes = 64;
    const bool wide = std::max(bits_of(instruction.dst().dtype), bits_of(instruction.src().dtype)) > 16;
    const std::int64_t full = instruction.repeats * (wide ? kWideLanes : 2 * kWideLanes);
    vector_repeats += instruction.repeats;
    vector_lanes += instruction.lanes.counted ? std::min(instruction.lanes.count, full) : full;
}

void LaunchTotals::count_copy(const Step& step, const TransferTime& transfer) {
    const Instruction& instruction = *step.command.instruction;
    SiteUse& site = use_of(step.command.site);
    hbm_work += transfer.hbm_work;
    for (const Access& access : instruction.footprint) {
        if (access.space != Space::Gm) continue;
        const Operand& operand = instruction.operand_of(access);
        const Range hull = step.command.hull_of(access);
        TensorUse& tensor = use_of(operand.bounds, hull);
        tensor.touched = {std::min(tensor.touched.begin, hull.begin), std::max(tensor.touched.end, hull.end)};
        log.add(step.core,
                {step.command.site, access.writes(), false, 1, access.bytes(), access.bytes(), hull, transfer.hbm_work,
                 step.command.issued, step.command.issued, step.start, step.end, step.end});
        site.longest_copy = std::max(site.longest_copy, access.bytes());
        if (access.writes()) {
            tensor.written += access.bytes();
            site.gm_written += access.bytes();
            continue;
        }
        if (tensor.read == Bytes(0)) tensor.first_load = step.command.site;
        tensor.read += access.bytes();
        site.gm_read += access.bytes();
        tensor.requests += transfer.requests;
        tensor.misses += transfer.misses;
        tensor.bypasses_l2 = tensor.bypasses_l2 || operand.cache == CachePolicy::Bypass;
    }
}

void LaunchTotals::count_signal(const Command& set) {
    signals_across_cores = true;
    signals_in_pairs |= set.cross_core.mode == CrossCoreMode::VectorsOfGroup;
    if (set.cross_core.mode == CrossCoreMode::AllOfKind) log.all_cores_met();
}

void LaunchTotals::count_code(const ScalarWork& work) {
    // What comes before the first instruction or access is a part of the start-up.
    if (first_work != Cycles(0)) cores[index_of(work.core)].work += work.end - work.start;
}

void LaunchTotals::count_accesses(const ElementRun& run) {
    const ScalarAccess& access = run.whole;
    const Cycles cost = kAccessIssue;
    log.worked_until(access.core, access.time);
    if (access.space == Space::Gm) {
        log.add(access.core,
                {access.site, access.mode != AccessMode::Read, true, run.count, run.element * run.count, run.element,
                 access.range, 0, access.time, access.time, access.time - cost, access.time, access.time});
    }
    count_work(access.core, access.time - cost, cost * run.count);
    SiteUse& site = use_of(access.site);
    const Bytes step = access.range.begin - site.last_access;
    if (site.accesses == 0) site.first_use = access.time;
    site.accesses += run.count;
    // Cores take turns on the host, so an access to the next element counts whatever came before it.
    if (step != Bytes(0) && (step == site.last_step || step == run.element)) ++site.regular_accesses;
    const bool moves_on = access.range.size() > run.element;
    if (moves_on) site.regular_accesses += run.count - 1;
    site.last_access = access.range.end + run.element * -1;
    site.last_step = run.count == 1 ? step : moves_on ? run.element : Bytes(0);
}

void LaunchTotals::count_threads(const ThreadsFinished& function) {
    ThreadUseTotals& sum = threads[function.command.site];
    sum.threads = function.threads;
    sum.bound = function.bound;
    sum.warps += divide_up(function.threads, kWarpSize);
    sum.totals = {sum.totals.issue + function.totals.issue, sum.totals.transfer + function.totals.transfer,
                  sum.totals.latency + function.totals.latency};
    for (const auto& [site, line] : function.lines) {
        ThreadLine& all = sum.lines[site];
        for (const auto count : {&ThreadLine::transfer, &ThreadLine::accesses, &ThreadLine::lines,
                                 &ThreadLine::needed_lines, &ThreadLine::scatter, &ThreadLine::stores})
            all.*count += line.*count;
        all.gm_read += line.gm_read;
        all.gm_written += line.gm_written;
    }
}

void LaunchTotals::count_block(const BlockEvent& finished) {
    CoreUse& core = cores[index_of(finished.core)];
    core.id = finished.core;
    ++core.blocks;
    core.finish = finished.time - origin;
}

Bytes LaunchTotals::gm_bytes() const {
    Bytes total;
    for (const auto& [call, function] : threads) {
        for (const auto& [site, line] : function.lines) total += line.gm_read + line.gm_written;
    }
    for (const TensorUse& tensor : tensors) total += tensor.read + tensor.written;
    return total;
}

Bytes LaunchTotals::footprint() const {
    Bytes total;
    for (const TensorUse& tensor : tensors) total += tensor.footprint();
    return total;
}

Cycles LaunchTotals::memory_floor(const GlobalMemorySpec& memory) const {
    Bytes read;
    for (const TensorUse& tensor : tensors) read += tensor.read;
    // L2 serves reads and writes side by side.
    return std::max(Cycles(hbm_work / Rate::kScale), memory.l2_rate.time(std::max(read, gm_bytes() - read)));
}

double LaunchTotals::hbm_load(Cycles end) const {
    if (end <= first_work) return 0;
    return static_cast<double>(hbm_work) / static_cast<double>((end - first_work).value * Rate::kScale);
}

}  // namespace ascsim
