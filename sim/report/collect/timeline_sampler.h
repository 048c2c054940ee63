// Keeps a bounded picture of one core: its first slices exactly, and its whole run as busy time per stretch.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "sim/report/launch_report.h"

namespace ascsim {

/// Times count from the start of the launch.
class TimelineSampler {
public:
    /// With a capacity of zero it keeps nothing. The capacity counts from the core's first compute instruction, so that
    /// loads and set-up do not use it all.
    explicit TimelineSampler(std::size_t capacity = 0) : capacity_(capacity > 0 ? capacity + kLeadIn : 0) {}

    bool full() const { return slices_.size() >= capacity_; }

    void add(const Slice& slice) {
        if (slice.start >= first_missed_) return;
        if (!computed_ && !slice.wait && computes(slice.pipe) && capacity_ > 0) {
            computed_ = true;
            capacity_ -= kLeadIn - std::min(kLeadIn, slices_.size());
        }
        // Waits and scalar runs are announced at their end, and may reach back to the block's start. They get more
        // room, so that they do not cut the picture short.
        const bool late = slice.wait || slice.pipe == Pipe::Scalar;
        if (slices_.size() < (late ? 2 * capacity_ : capacity_)) {
            slices_.push_back(slice);
        } else {
            first_missed_ = slice.start;
        }
    }

    /// The intervals of one pipe must be disjoint.
    void add_busy(Pipe pipe, Cycles start, Cycles end) {
        const std::int64_t bin = start.value >> bin_shift_;
        if (bin != end.value >> bin_shift_ || bin < 0 || bin >= kBins) return spread_over_bins(pipe, start, end);
        bins_[index_of(pipe)][bin] += (end - start).value;
    }

    Timeline take(Cycles finish);

private:
    static constexpr std::int64_t kBins = 128;
    static constexpr std::size_t kLeadIn = 512;

    void spread_over_bins(Pipe pipe, Cycles start, Cycles end);
    void widen_bins();

    std::size_t capacity_;
    bool computed_ = false;
    std::vector<Slice> slices_;
    Cycles first_missed_{std::numeric_limits<std::int64_t>::max()};
    /// A bin is 2 to this power of cycles wide.
    int bin_shift_ = 4;
    std::array<std::array<std::int64_t, kBins>, kPipeCount> bins_{};
};

}  // namespace ascsim
