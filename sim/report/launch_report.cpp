#include "sim/report/launch_report.h"

#include <algorithm>

namespace ascsim {

double Usage::share(Cycles part) const {
    return time.value > 0 ? static_cast<double>(part.value) / static_cast<double>(time.value) : 0;
}

Usage& Usage::operator+=(const Usage& other) {
    time += other.time;
    overlap += other.overlap;
    scalar_wait += other.scalar_wait;
    gm_read += other.gm_read;
    gm_written += other.gm_written;
    for (std::size_t i = 0; i < kPipeCount; ++i) {
        pipes[i].busy += other.pipes[i].busy;
        pipes[i].queue_full += other.pipes[i].queue_full;
        pipes[i].instructions += other.pipes[i].instructions;
        pipes[i].moved += other.pipes[i].moved;
    }
    return *this;
}

std::optional<std::pair<double, double>> LaunchReport::duration_range_us() const {
    if (spread == 0) return std::nullopt;
    return std::pair{duration_us() / spread, duration_us() * spread};
}

double LaunchReport::mean_us(Cycles total, const CoreGroup& group) const {
    return group.cores > 0 ? microseconds(total) / group.cores : 0;
}

CoreGroup LaunchReport::group(std::optional<CoreKind> kind) const {
    CoreGroup result;
    std::array<bool, kPipeCount> present{};
    for (const CoreReport& core : cores) {
        if (kind && core.kind != *kind) continue;
        ++result.cores;
        result.usage += core.usage;
        for (const Pipe pipe : core.pipes) present[index_of(pipe)] = true;
    }
    for (const Pipe pipe : kPipes) {
        if (present[index_of(pipe)]) result.pipes.push_back(pipe);
    }
    return result;
}

bool LaunchReport::mixed() const {
    return std::any_of(cores.begin(), cores.end(), [&](const CoreReport& core) { return core.kind != cores[0].kind; });
}

std::int64_t LaunchReport::instructions() const {
    std::int64_t total = 0;
    for (const PipeUsage& pipe : group().usage.pipes) total += pipe.instructions;
    return total;
}

}  // namespace ascsim
