#include "sim/report/collect/line_ledger.h"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include "sim/report/path_names.h"

namespace ascsim {

[[gnu::noinline]] void LineLedger::grow_to(std::uint32_t key) {
    entries_.resize(std::size_t{key} + 1);
    ran_.resize(entries_.size() * cores_);
}

void LineLedger::resolve(SiteTable& sites, LaunchReport& launch) const {
    // The stable name comes first, so that the order does not depend on where the files are.
    using Line = std::tuple<std::string, std::string, int, Pipe>;
    std::map<Line, std::vector<std::size_t>> keys_by_line;
    std::map<std::pair<std::string, int>, std::vector<std::uint8_t>> cores_by_line;
    for (std::size_t key = 0; key < entries_.size(); ++key) {
        const std::span<const std::uint8_t> ran(ran_.data() + key * cores_, cores_);
        if (std::ranges::count(ran, 1) == 0) continue;
        const Location at = sites.locate(static_cast<SiteId>(key / kPipeCount));
        keys_by_line[{stable_name(at.file), at.file, at.line, kPipes[key % kPipeCount]}].push_back(key);
        std::vector<std::uint8_t>& cores = cores_by_line.try_emplace({at.file, at.line}, cores_).first->second;
        for (std::size_t core = 0; core < cores_; ++core) cores[core] |= ran[core];
    }

    std::vector<std::uint32_t> index_of_key(entries_.size());
    for (const auto& [line, keys] : keys_by_line) {
        LineReport report{{std::get<1>(line), std::get<2>(line)}, std::get<3>(line)};
        const std::vector<std::uint8_t>& ran = cores_by_line.at({report.at.file, report.at.line});
        for (std::size_t core = 0; core < cores_; ++core)
            report.by_kind[index_of(launch.cores[core].kind)].cores += ran[core];
        for (const std::size_t key : keys) {
            const Entry& entry = entries_[key];
            if (report.name.empty()) report.name = entry.name;
            report.instructions += entry.instructions;
            for (std::size_t kind = 0; kind < report.by_kind.size(); ++kind) {
                report.busy += entry.busy[kind];
                report.waiting += entry.waiting[kind];
                report.by_kind[kind].busy += entry.busy[kind];
                report.by_kind[kind].waiting += entry.waiting[kind];
            }
            report.moved += entry.moved;
            index_of_key[key] = static_cast<std::uint32_t>(launch.lines.size());
        }
        launch.lines.push_back(std::move(report));
    }
    for (CoreReport& core : launch.cores) {
        for (Slice& slice : core.timeline.slices) slice.line = index_of_key[slice.line];
        for (Slice& wait : core.hung) wait.line = index_of_key[wait.line];
    }
}

}  // namespace ascsim
