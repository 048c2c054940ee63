// Finish with one part of the data while it is in L2, instead of passing over all of it again and again. The new order
// is unknown, so it is estimated as the same copies with only each byte's first read going to HBM.
#include <fmt/core.h>

#include <algorithm>

#include "sim/advice/record/l2_state.h"
#include "sim/advice/rules/rules.h"

namespace ascsim {
namespace {

bool reads_in_several_phases(const LaunchTotals& totals) {
    const auto reads_in_a_loop = [](const CorePhase& core) {
        return std::ranges::any_of(core.runs, [](const SiteRun& run) { return !run.stores && run.count > 1; });
    };
    return std::ranges::count_if(totals.log.phases(),
                                 [&](const Phase& phase) { return std::ranges::any_of(phase, reads_in_a_loop); }) > 1;
}

}  // namespace

std::optional<Proposal> advise_block_for_l2(Evidence& launch) {
    const GlobalMemorySpec& memory = launch.chip.memory;
    const Bytes footprint = launch.totals.footprint();
    // A pass that follows a meeting of all cores needs the whole of the pass before.
    if (footprint <= memory.l2_capacity || reads_in_several_phases(launch.totals)) return std::nullopt;

    std::vector<TensorUse> tensors = launch.record.tensors;
    std::vector<SiteId> sites;
    const TensorUse* worst = nullptr;
    for (std::size_t each = 0; each < tensors.size(); ++each) {
        TensorUse& tensor = tensors[each];
        if (tensor.bypasses_l2 || tensor.read * 2 < tensor.footprint() * 3) continue;
        const double passes = static_cast<double>(tensor.read.value) / static_cast<double>(tensor.footprint().value);
        const auto first_reads = static_cast<std::int64_t>(static_cast<double>(tensor.requests) / passes);
        if (tensor.misses * 2 < first_reads * 3) continue;
        if (worst == nullptr || tensor.misses > worst->misses) worst = &launch.record.tensors[each];
        tensor.misses = first_reads;
        sites.push_back(tensor.first_load);
    }
    if (worst == nullptr) return std::nullopt;

    Record changed = launch.record;
    changed.tensors = std::move(tensors);
    estimate_l2_contents(changed, memory.granule);
    changed.l2_capacity = footprint * 2;
    const double fetches = static_cast<double>(worst->read.value) / static_cast<double>(worst->footprint().value) *
                           static_cast<double>(worst->misses) / static_cast<double>(worst->requests);
    return Proposal{fmt::format("Each byte of {} is read from HBM {:.1f} times, because L2 evicts it before it is read "
                                "again. Split the work into parts whose data, summed over all cores, fits into L2's "
                                "{}, and finish one part before you start the next.",
                                worst->name, fetches, size_text(memory.l2_capacity)),
                    launch.gain_of(changed, Scope::Launch), launch.by_weight(sites), true};
}

}  // namespace ascsim
