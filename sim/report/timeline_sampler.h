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
    /// With a capacity of zero it keeps nothing.
    explicit TimelineSampler(std::size_t capacity = 0) : capacity_(capacity) {}

    bool full() const { return slices_.size() >= capacity_; }

    void add(const Slice& slice) {
        if (full()) {
            first_missed_ = std::min(first_missed_, slice.start);
        } else {
            slices_.push_back(slice);
        }
    }

    /// The intervals of one pipe must be disjoint.
    void add_busy(Pipe pipe, Cycles start, Cycles end);

    Timeline take(Cycles finish);

private:
    static constexpr std::int64_t kBins = 128;

    void widen_bins();

    std::size_t capacity_;
    std::vector<Slice> slices_;
    Cycles first_missed_{std::numeric_limits<std::int64_t>::max()};
    /// A bin is 2 to this power of cycles wide.
    int bin_shift_ = 4;
    std::array<std::array<std::int64_t, kBins>, kPipeCount> bins_{};
};

}  // namespace ascsim
