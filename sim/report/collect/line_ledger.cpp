#include "sim/report/collect/line_ledger.h"

#include <map>
#include <tuple>

#include "sim/report/path_names.h"

namespace ascsim {

[[gnu::noinline]] void LineLedger::grow_to(std::uint32_t key) { entries_.resize(std::size_t{key} + 1); }

void LineLedger::resolve(SiteTable& sites, LaunchReport& launch) const {
    // The stable name comes first, so that the order does not depend on where the files are.
    using Line = std::tuple<std::string, std::string, int, Pipe>;
    std::map<Line, std::vector<std::size_t>> keys_by_line;
    for (std::size_t key = 0; key < entries_.size(); ++key) {
        if (!entries_[key].used) continue;
        const Location at = sites.locate(static_cast<SiteId>(key / kPipeCount));
        keys_by_line[{stable_name(at.file), at.file, at.line, kPipes[key % kPipeCount]}].push_back(key);
    }

    std::vector<std::uint32_t> index_of_key(entries_.size());
    for (const auto& [line, keys] : keys_by_line) {
        LineReport report{{std::get<1>(line), std::get<2>(line)}, std::get<3>(line)};
        for (const std::size_t key : keys) {
            const Entry& entry = entries_[key];
            if (report.name.empty()) report.name = entry.name;
            report.instructions += entry.instructions;
            report.busy += entry.busy;
            report.waiting += entry.waiting;
            report.moved += entry.moved;
            index_of_key[key] = static_cast<std::uint32_t>(launch.lines.size());
        }
        launch.lines.push_back(std::move(report));
    }
    for (CoreReport& core : launch.cores) {
        for (Slice& slice : core.timeline.slices) slice.line = index_of_key[slice.line];
    }
}

}  // namespace ascsim
