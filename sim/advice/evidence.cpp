#include "sim/advice/evidence.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/advice/record/replay.h"
#include "sim/base/text.h"
#include "sim/report/style.h"
#include "sim/runtime/board.h"

namespace ascsim {

Evidence::Evidence(Board& board, const RecordedLaunch& recorded, SiteTable& site_table)
    : chip(board.machine().spec),
      path(recorded.path),
      totals(recorded.totals),
      record(recorded.record),
      buffers(chip, record),
      block_dim(recorded.block_dim),
      sites(site_table),
      auto_sync(recorded.auto_sync),
      board_(board),
      cycles_(recorded.cycles) {
    // A whole launch that found nothing in L2 replays as it ran.
    const auto always_missed = [](const TensorUse& tensor) { return tensor.misses == tensor.requests; };
    std::int64_t blocks = 0;
    for (const CoreUse& core : totals.cores) blocks += core.blocks;
    if (std::ranges::count_if(record.blocks, &BlockRecord::whole) == blocks &&
        std::ranges::all_of(record.tensors, always_missed) && totals.footprint() * 2 <= record.l2_capacity) {
        baseline_ = cycles_;
    }
}

bool Evidence::has_unrecorded_work() const {
    return std::ranges::any_of(totals.sites, [&](const SiteUse& site) { return site.first_use > record.cut; });
}

double Evidence::time_out_of(Scope scope) const {
    const auto uses_recorded_buffer = [&](const Access& late) {
        return std::ranges::any_of(record.shapes, [&](const Instruction& shape) {
            return std::ranges::any_of(shape.footprint, [&](const Access& access) {
                return access.space == late.space && access.hull().overlaps(late.hull());
            });
        });
    };
    Cycles time;
    for (const PathPart& part : path.parts) {
        if (scope == Scope::Launch || index_of(part.site) >= totals.sites.size()) continue;
        const SiteUse& site = totals.sites[index_of(part.site)];
        if (site.first_use > record.cut && (scope == Scope::Lines || !uses_recorded_buffer(site.local)))
            time += part.time;
    }
    return static_cast<double>(time.value);
}

std::string Evidence::lines_text(const std::vector<SiteId>& places) const {
    std::set<int> lines;
    for (const SiteId site : places) lines.insert(sites.locate(site).line);
    std::vector<std::string> numbers;
    numbers.reserve(lines.size());
    for (const int line : lines) numbers.push_back(std::to_string(line));
    return (lines.size() == 1 ? "line " : "lines ") + join(numbers);
}

double Evidence::memory_floor() const {
    if (totals.tensors.empty()) return 0;
    const GlobalMemorySpec& memory = chip.memory;
    return static_cast<double>((totals.memory_floor(memory) + memory.load.latency + memory.store.latency).value);
}

bool Evidence::saturates_hbm() const {
    constexpr double kSaturated = 0.8;
    return totals.hbm_load(cycles_) >= kSaturated;
}

double Evidence::gain_at(double new_working_time) const {
    return (working_time() - new_working_time) / static_cast<double>(path.duration.value);
}

double Evidence::gain_of(const Record& changed, Scope scope) {
    if (!baseline_) baseline_ = replay(board_, record).value_or(Cycles(0));
    if (*baseline_ <= totals.first_work) return 0;
    const std::optional<Cycles> cycles = replay(board_, changed);
    if (!cycles) return 0;
    // The start-up is paid once. The rest of the launch changes as the rest of the record does.
    const auto before = static_cast<double>((*baseline_ - totals.first_work).value);
    const double after = static_cast<double>((*cycles - totals.first_work).value) / changed.work;
    const double untouched = time_out_of(scope);
    return gain_at(untouched + (working_time() - untouched) * after / before);
}

std::vector<SiteId> Evidence::by_weight(std::vector<SiteId> places) const {
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    std::stable_sort(places.begin(), places.end(), [&](SiteId a, SiteId b) { return path.share(a) > path.share(b); });
    return places;
}

SiteId Evidence::main_copy() const {
    const auto moved = [](const SiteUse& site) { return site.gm_read + site.gm_written; };
    const auto most = std::ranges::max_element(totals.sites, {}, moved);
    if (most == totals.sites.end() || moved(*most) == Bytes(0)) return SiteId::None;
    return static_cast<SiteId>(most - totals.sites.begin());
}

std::string size_text(Bytes size) {
    constexpr double kUnit = 1024;
    const double kib = static_cast<double>(size.value) / kUnit;
    if (kib < 2 || (kib < 16 && size.value % 1024 != 0)) return counted(size.value, "byte");
    return kib < kUnit ? fmt::format("{:.4g} KiB", kib) : fmt::format("{:.5g} MiB", kib / kUnit);
}

std::string room_text(const BufferMap& buffers, Space space, Bytes used) {
    return fmt::format("the buffers then take {} of {}'s {}{}", size_text(used), name_of(space),
                       size_text(buffers.room(space)),
                       buffers.pooled() ? ", and their TBufPool must grow with them" : "");
}

}  // namespace ascsim
