#include "sim/report/collect/overlap_meter.h"

#include <algorithm>
#include <limits>

#include "sim/report/launch_report.h"

namespace ascsim {

void OverlapMeter::add(Pipe pipe, Cycles start, Cycles end) {
    Pending& own = pending_[index_of(pipe)];
    --own.count;
    own.earliest = start;
    insert(computes(pipe) ? compute_ : transfer_, {start, end});
    if (size() < settle_at_) return;

    Cycles horizon = last_issue_;
    for (const Pending& pending : pending_) {
        if (pending.count > 0) horizon = std::min(horizon, pending.earliest);
    }
    settle(horizon);
}

Cycles OverlapMeter::take() {
    settle(Cycles(std::numeric_limits<std::int64_t>::max()));
    const Cycles total = total_;
    total_ = {};
    pending_ = {};
    return total;
}

/// Searches from the back, where nearly every interval belongs.
void OverlapMeter::insert(Intervals& intervals, Interval added) {
    if (intervals.empty() || intervals.back().end < added.start) return intervals.push_back(added);
    auto last = intervals.end();
    while (last != intervals.begin() && (last - 1)->start > added.end) --last;
    auto first = last;
    while (first != intervals.begin() && (first - 1)->end >= added.start) --first;
    if (first == last) {
        intervals.insert(first, added);
        return;
    }
    *first = {std::min(first->start, added.start), std::max((last - 1)->end, added.end)};
    intervals.erase(first + 1, last);
}

void OverlapMeter::drop_before(Intervals& intervals, Cycles horizon) {
    const auto kept = std::partition_point(intervals.begin(), intervals.end(),
                                           [&](const Interval& interval) { return interval.end <= horizon; });
    intervals.erase(intervals.begin(), kept);
    if (!intervals.empty()) intervals.front().start = std::max(intervals.front().start, horizon);
}

void OverlapMeter::settle(Cycles horizon) {
    auto compute = compute_.begin();
    auto transfer = transfer_.begin();
    while (compute != compute_.end() && transfer != transfer_.end()) {
        const Cycles start = std::max(compute->start, transfer->start);
        const Cycles end = std::min({compute->end, transfer->end, horizon});
        if (start >= horizon) break;
        if (end > start) total_ += end - start;
        ++(compute->end < transfer->end ? compute : transfer);
    }
    drop_before(compute_, horizon);
    drop_before(transfer_, horizon);
    settle_at_ = 2 * size() + kBatch;
}

}  // namespace ascsim
