#include "sim/runtime/threads/thread_points.h"

#include <numeric>

namespace ascsim {

std::size_t ThreadPoints::first_of(const ThreadTable& table, CodeAddress place, const ThreadCosts& costs,
                                   SiteTable& sites) {
    const auto [known, is_new] = firsts_.try_emplace({place.image, place.offset}, points_.size());
    if (!is_new) return known->second;
    const auto* rows = reinterpret_cast<const ThreadTable::Point*>(&table + 1);
    const auto* names = reinterpret_cast<const char*>(rows + table.points);
    for (const ThreadTable::Point& row : std::span(rows, table.points)) {
        LivePoint& point = *points_.emplace_back(std::make_unique<LivePoint>());
        if (row.line != 0) point.site = sites.intern(names + row.file, static_cast<int>(row.line));
        point.use = row.use;
        point.is_volatile = row.is_volatile;
        point.awaited = row.awaited;
        point.overlaps = row.overlaps;
        point.issue = std::inner_product(row.work.begin(), row.work.end(), costs.work.begin(), std::int64_t{0});
        point.followers = row.followers;
        point.order = row.order;
        point.depth = row.depth;
        point.low_bits = row.alignment - 1;
    }
    return known->second;
}

LivePoint& ThreadPoints::stand_in(const LivePoint& call, ThreadUse use, const ThreadCosts& costs) {
    LivePoint& point = stand_ins_[{&call, use}];
    point.site = call.site;
    point.use = use;
    point.awaited = point.is_atomic();
    point.issue = costs.work[index_of(ThreadWork::Simple)];
    return point;
}

}  // namespace ascsim
