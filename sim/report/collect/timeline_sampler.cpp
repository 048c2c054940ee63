#include "sim/report/collect/timeline_sampler.h"

#include <algorithm>

namespace ascsim {

void TimelineSampler::spread_over_bins(Pipe pipe, Cycles start, Cycles end) {
    if (capacity_ == 0) return;
    while (end.value > kBins << bin_shift_) widen_bins();
    for (std::int64_t from = std::max<std::int64_t>(start.value, 0); from < end.value;) {
        const std::int64_t bin = from >> bin_shift_;
        const std::int64_t to = std::min(end.value, (bin + 1) << bin_shift_);
        bins_[index_of(pipe)][bin] += to - from;
        from = to;
    }
}

void TimelineSampler::widen_bins() {
    for (auto& bins : bins_) {
        for (std::int64_t i = 0; i < kBins / 2; ++i) bins[i] = bins[2 * i] + bins[2 * i + 1];
        std::fill(bins.begin() + kBins / 2, bins.end(), 0);
    }
    ++bin_shift_;
}

Timeline TimelineSampler::take(Cycles finish) {
    Timeline timeline;
    if (capacity_ == 0) return timeline;
    timeline.until = std::min(first_missed_, finish);
    timeline.slices = std::move(slices_);
    if (first_missed_ >= finish) return timeline;

    std::erase_if(timeline.slices, [&](const Slice& slice) { return slice.start >= first_missed_; });
    timeline.bin = Cycles(std::int64_t{1} << bin_shift_);
    const std::int64_t used = std::min(kBins, divide_up(finish.value, timeline.bin.value));
    for (std::size_t pipe = 0; pipe < kPipeCount; ++pipe) {
        const auto& bins = bins_[pipe];
        const bool ever_busy = std::any_of(bins.begin(), bins.end(), [](std::int64_t busy) { return busy > 0; });
        if (ever_busy) timeline.busy[pipe].assign(bins.begin(), bins.begin() + used);
    }
    return timeline;
}

}  // namespace ascsim
