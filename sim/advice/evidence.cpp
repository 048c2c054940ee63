#include "sim/advice/evidence.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/chip.h"
#include "sim/advice/replay.h"
#include "sim/report/style.h"

namespace ascsim {

Evidence::Evidence(Chip& machine, const Dossier& dossier)
    : chip(machine.machine().spec),
      path(dossier.path),
      census(dossier.census),
      record(dossier.record),
      buffers(chip, record),
      block_dim(dossier.block_dim),
      machine_(machine),
      cycles_(dossier.cycles) {
    // A whole launch that found nothing in L2 replays as it ran.
    const auto always_missed = [](const TensorUse& tensor) { return tensor.misses == tensor.requests; };
    std::int64_t blocks = 0;
    for (const CoreUse& core : census.cores) blocks += core.blocks;
    if (std::ranges::count_if(record.blocks, &BlockRecord::whole) == blocks &&
        std::ranges::all_of(record.tensors, always_missed) && census.footprint() * 2 <= record.l2_capacity) {
        baseline_ = cycles_;
    }
}

double Evidence::memory_floor() const {
    if (census.tensors.empty()) return 0;
    const GlobalMemorySpec& memory = chip.memory;
    return static_cast<double>((census.memory_floor(memory) + memory.load.latency + memory.store.latency).value);
}

bool Evidence::saturates_hbm() const {
    constexpr double kSaturated = 0.8;
    return census.hbm_load(cycles_) >= kSaturated;
}

double Evidence::gain_at(double new_working_time) const {
    return (working_time() - new_working_time) / static_cast<double>(path.duration.value);
}

double Evidence::gain_of(const Record& changed) {
    if (!baseline_) baseline_ = replay(machine_, record).value_or(Cycles(0));
    if (*baseline_ <= census.first_work) return 0;
    const std::optional<Cycles> cycles = replay(machine_, changed);
    if (!cycles) return 0;
    // The start-up is paid once. The rest of the launch changes as the rest of the record does.
    const auto before = static_cast<double>((*baseline_ - census.first_work).value);
    const double after = static_cast<double>((*cycles - census.first_work).value) / changed.work;
    return gain_at(working_time() * after / before);
}

std::vector<SiteId> Evidence::by_weight(std::vector<SiteId> sites) const {
    std::ranges::sort(sites);
    sites.erase(std::unique(sites.begin(), sites.end()), sites.end());
    std::stable_sort(sites.begin(), sites.end(), [&](SiteId a, SiteId b) { return path.share(a) > path.share(b); });
    return sites;
}

SiteId Evidence::main_copy() const {
    const auto moved = [](const SiteUse& site) { return site.gm_read + site.gm_written; };
    const auto most = std::ranges::max_element(census.sites, {}, moved);
    if (most == census.sites.end() || moved(*most) == Bytes(0)) return SiteId::None;
    return static_cast<SiteId>(most - census.sites.begin());
}

std::string size_text(Bytes size) {
    constexpr double kUnit = 1024;
    const double kib = static_cast<double>(size.value) / kUnit;
    if (kib < 2 || (kib < 16 && size.value % 1024 != 0)) return counted(size.value, "byte");
    return kib < kUnit ? fmt::format("{:.4g} KiB", kib) : fmt::format("{:.5g} MiB", kib / kUnit);
}

std::string room_text(const BufferMap& buffers, Space space, Bytes used) {
    return fmt::format("the buffers then take {} of {}'s {}", size_text(used), name_of(space),
                       size_text(buffers.room(space)));
}

}  // namespace ascsim
