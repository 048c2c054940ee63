// Replace a loop of copies, one for each row, by one copy with strides.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "sim/advice/rules/rules.h"

namespace ascsim {
namespace {

/// Copies from one site, of one length and at constant steps, with nothing but other copies between them.
struct Rows {
    /// The first one's place among the new entries.
    std::size_t position = 0;
    std::int64_t count = 1;
    Address gm;
    Address local;
    Bytes length;
    Bytes gm_step;
    Bytes local_step;

    bool take(Address next_gm, Address next_local, Bytes next_length) {
        const Bytes gm_ahead = next_gm - gm;
        const Bytes local_ahead = next_local - local;
        const bool follows = count == 1 ? gm_ahead >= length && local_ahead >= length
                                        : gm_ahead == gm_step * count && local_ahead == local_step * count;
        if (!follows || next_length != length || count == kMostBursts) return false;
        if (count++ == 1) std::tie(gm_step, local_step) = std::pair{gm_ahead, local_ahead};
        return true;
    }
};

class RowMerger {
public:
    explicit RowMerger(const Record& record) : source_(record) {}

    /// The most rows that each site's copies have.
    std::map<SiteId, Rows> longest;

    std::vector<Entry> merge(const BlockRecord& block) {
        std::vector<Entry> merged;
        for (const Entry& entry : block.entries) {
            const Access* access = source_.gm_access(entry);
            if (access == nullptr || access->runs() > 1 || entry.elements.count > 0) close_all(merged);
            const Access* local = access == nullptr ? nullptr : local_access(source_.shape_of(entry));
            if (local != nullptr && access->runs() == 1) {
                const auto [rows, is_new] = open_.try_emplace(entry.site);
                if (!is_new && rows->second.take(entry.gm, local->address, access->length)) continue;
                if (!is_new) close(rows->second, merged);
                rows->second = {merged.size(), 1, entry.gm, local->address, access->length};
            }
            merged.push_back(entry);
        }
        close_all(merged);
        return merged;
    }

    /// The record's shapes, and then the merged ones.
    std::vector<Instruction> shapes() const {
        std::vector<Instruction> all = source_.shapes;
        all.insert(all.end(), added_.begin(), added_.end());
        return all;
    }

private:
    void close_all(std::vector<Entry>& merged) {
        for (const auto& [site, rows] : open_) close(rows, merged);
        open_.clear();
    }

    void close(const Rows& rows, std::vector<Entry>& merged) {
        if (rows.count == 1) return;
        Entry& entry = merged[rows.position];
        if (Rows& most = longest[entry.site]; rows.count > most.count) most = rows;
        const auto [known, is_new] =
            known_.try_emplace({entry.shape, rows.count, rows.gm_step}, source_.shapes.size() + added_.size());
        if (is_new) {
            for (Access& access : added_.emplace_back(source_.shape_of(entry)).footprint) {
                access.outer = {rows.count, access.space == Space::Gm ? rows.gm_step : rows.local_step};
                access = access.simplified();
            }
        }
        entry.shape = static_cast<std::uint32_t>(known->second);
    }

    const Record& source_;
    std::map<SiteId, Rows> open_;
    std::map<std::tuple<std::uint32_t, std::int64_t, Bytes>, std::size_t> known_;
    std::vector<Instruction> added_;
};

bool repeats_a_copy(const Record& record, const BlockRecord& block) {
    std::vector<SiteId> run;
    for (const Entry& entry : block.entries) {
        if (record.gm_access(entry) == nullptr) {
            run.clear();
        } else if (std::ranges::find(run, entry.site) != run.end()) {
            return true;
        } else {
            run.push_back(entry.site);
        }
    }
    return false;
}

}  // namespace

std::optional<Proposal> advise_strided_copy(Evidence& launch) {
    const Record& record = launch.record;
    if (std::ranges::none_of(record.blocks, [&](const BlockRecord& block) { return repeats_a_copy(record, block); }))
        return std::nullopt;
    Record changed = record;
    RowMerger merger(record);
    for (BlockRecord& block : changed.blocks) block.entries = merger.merge(block);
    if (merger.longest.empty()) return std::nullopt;
    changed.shapes = merger.shapes();

    std::vector<SiteId> sites;
    sites.reserve(merger.longest.size());
    for (const auto& [site, rows] : merger.longest) sites.push_back(site);
    sites = launch.by_weight(sites);
    const Rows& rows = merger.longest[sites.front()];
    const std::string remedy =
        rows.gm_step == rows.length && rows.local_step == rows.length
            ? fmt::format("They are contiguous, so one copy of {} can replace them all.",
                          size_text(rows.length * rows.count))
            : fmt::format("One DataCopy or DataCopyPad with a blockCount of {} and strides can replace them all.",
                          rows.count);
    return Proposal{fmt::format("This line issues {} consecutive copies. Each moves {}, and starts {} bytes after the "
                                "previous one in GM. {}",
                                rows.count, size_text(rows.length), rows.gm_step.value, remedy),
                    launch.gain_of(changed), sites};
}

}  // namespace ascsim
