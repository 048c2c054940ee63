#include "sim/advice/changes/tile_loop.h"

#include <functional>

#include "sim/advice/changes/pipe_order.h"

namespace ascsim {
namespace {

/// Waits of the scalar unit and flags within a tile belong to a row or an element, and no tile size changes those.
bool has_fine_grained_waits(const BlockRecord& block, const Recurrence& loop) {
    const std::vector<Entry>& entries = block.entries;
    const auto last = std::find_if(entries.rbegin(), entries.rend(), std::mem_fn(&Entry::is_instruction));
    return std::any_of(last, entries.rend(), [&](const Entry& entry) {
        return entry.kind == CommandKind::WaitFlag && loop.loops(entry) &&
               (entry.pipe == Pipe::Scalar || loop.nested(entry));
    });
}

/// Whether one pass uses bytes of GM that another writes. Joined into one pass, the two would lose their order.
bool passes_meet_in_gm(const Record& record, const BlockRecord& block, const Recurrence& loop) {
    // A loop is regular, so it is enough to compare each site's first copy with all others.
    std::vector<Access> firsts;
    std::vector<std::size_t> seen(loop.keys());
    for (const Entry& entry : block.entries) {
        if (record.gm_access(entry) == nullptr || !loop.loops(entry)) continue;
        const Access access = entry.placed(*record.gm_access(entry));
        const std::size_t iteration = seen[Recurrence::key_of(entry)]++;
        if (iteration == 0) firsts.push_back(access);
        if (iteration == 1 && access.writes() && entry.gm == block.entries[loop.positions(entry).front()].gm)
            return true;
        const bool in_later_pass = loop.nested(entry) ? iteration * loop.tiles() >= loop.count(entry) : iteration > 0;
        if (in_later_pass && std::ranges::any_of(firsts, [&](const Access& first) { return conflict(first, access); }))
            return true;
    }
    return false;
}

void measure_filling(const Evidence& launch, TileLoop& loop) {
    const Record& record = launch.record;
    std::vector<Access> accesses;
    std::vector<bool> seen(record.shapes.size());
    loop.copied.resize(launch.buffers.regions().size());
    for (std::size_t each = 0; each < loop.blocks.size(); ++each) {
        for (const Entry& entry : record.blocks[each].entries) {
            if (!entry.is_instruction() || seen[entry.shape] || !loop.blocks[each].loops(entry)) continue;
            seen[entry.shape] = true;
            for (const Access& access : record.shape_of(entry).footprint) {
                if (access.space == Space::Gm) continue;
                accesses.push_back(access);
                if (record.gm_access(entry) != nullptr) loop.copied[launch.buffers.region_of(access)] = true;
            }
        }
    }
    loop.filled = launch.buffers.filled_by(accesses);
}

double launch_over_record(const Evidence& launch) {
    std::int64_t recorded = 0;
    for (const BlockRecord& block : launch.record.blocks)
        recorded += std::ranges::count_if(block.entries, &Entry::is_instruction);
    std::int64_t all = 0;
    for (const SiteUse& site : launch.totals.sites) all += site.first_use > launch.record.cut ? 0 : site.instructions;
    return static_cast<double>(all) / static_cast<double>(recorded);
}

}  // namespace

Recurrence::Recurrence(const Record& record, const BlockRecord& block) : positions_(instructions_by_site(block)) {
    for (const Entry& entry : block.entries) {
        if (key_of(entry) >= counts_.size()) counts_.resize(key_of(entry) + 1);
        ++counts_[key_of(entry)];
    }
    // The loop over tiles is the outermost one that copies.
    for (const std::vector<std::size_t>& site : positions_) {
        if (site.size() < 2 || (tiles_ > 0 && site.size() >= tiles_)) continue;
        if (record.gm_access(block.entries[site.front()]) == nullptr) continue;
        tiles_ = site.size();
        site_ = block.entries[site.front()].site;
        const auto bytes = [&](std::size_t at) {
            const Access* access = record.gm_access(block.entries[at]);
            return access == nullptr ? 0 : static_cast<double>(access->bytes().value);
        };
        full_tiles_ = static_cast<double>(tiles_ - 1) + std::min(1.0, bytes(site.back()) / bytes(site.front()));
    }
}

std::optional<TileLoop> find_tile_loop(const Evidence& launch) {
    if (launch.totals.signals_across_cores || launch.totals.cube_time > Cycles(0)) return std::nullopt;
    TileLoop loop;
    for (const BlockRecord& block : launch.record.blocks) {
        const Recurrence& own = loop.blocks.emplace_back(launch.record, block);
        if (has_fine_grained_waits(block, own) || passes_meet_in_gm(launch.record, block, own)) return std::nullopt;
    }
    if (std::ranges::none_of(loop.blocks, &Recurrence::tiles)) return std::nullopt;
    measure_filling(launch, loop);
    loop.stretch = launch_over_record(launch);
    return loop;
}

}  // namespace ascsim
