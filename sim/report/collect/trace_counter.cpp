#include "sim/report/collect/trace_counter.h"

#include <algorithm>
#include <cmath>

namespace ascsim {

void TraceCounter::add(Cycles start, Cycles end, std::int64_t amount) {
    if (end <= start || amount == 0) return;
    changes_.emplace_back(start, amount);
    changes_.emplace_back(end, -amount);
}

/// The value from each time on. The last is zero.
std::vector<TraceCounter::Level> TraceCounter::levels() {
    std::sort(changes_.begin(), changes_.end());
    std::vector<Level> result;
    std::int64_t value = 0;
    for (const auto& [time, change] : changes_) {
        value += change;
        if (!result.empty() && result.back().first == time) result.pop_back();
        result.emplace_back(time, value);
    }
    changes_.clear();
    return result;
}

std::vector<TraceCounter::Level> TraceCounter::averaged(const std::vector<Level>& levels) {
    const Cycles last = levels.back().first;
    const Cycles step(divide_up((last - levels.front().first).value, kMostSamples));
    std::vector<Level> means;
    std::size_t level = 0;
    for (Cycles from = levels.front().first; from < last; from += step) {
        const Cycles to = std::min(from + step, last);
        double sum = 0;
        for (Cycles time = from; time < to;) {
            const Cycles next = std::min(to, levels[level + 1].first);
            sum += static_cast<double>(levels[level].second) * static_cast<double>((next - time).value);
            if (next == levels[level + 1].first) ++level;
            time = next;
        }
        means.emplace_back(from, std::llround(sum / static_cast<double>((to - from).value)));
    }
    means.push_back(levels.back());
    return means;
}

void TraceCounter::write(TraceFile& file, int process) {
    std::vector<Level> samples = levels();
    if (static_cast<std::int64_t>(samples.size()) > kMostSamples) samples = averaged(samples);
    std::int64_t shown = -1;
    for (const auto& [time, sum] : samples) {
        const std::int64_t value = (sum + scale_ / 2) / scale_;
        if (value != shown) file.counter(process, name_, unit_, time, value);
        shown = value;
    }
}

}  // namespace ascsim
