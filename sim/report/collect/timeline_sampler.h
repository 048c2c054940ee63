// Keeps a bounded picture of one core: its first slices exactly, and its whole run as busy time per stretch.
#pragma once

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
        if (slice.start >= first_missed_) return;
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
