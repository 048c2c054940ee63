// A bandwidth that all cores share. It serves transfers in the order in which they arrive, so each one's time is known
// at once and no event is needed to share it out. A core has one transfer in it for each engine, which keeps it fair.
#pragma once

#include <algorithm>
#include <cstdint>

#include "models/isa/chip_spec.h"

namespace ascsim {

class Channel {
public:
    /// Takes `work` in 1/Rate::kScale of a cycle, and gives the time from now until it is done. Zero for no work.
    Cycles serve(Cycles now, std::int64_t work) {
        if (work == 0) return Cycles(0);
        const std::int64_t instant = now.value * Rate::kScale;
        busy_until_ = std::max(busy_until_, instant) + work;
        return Cycles(divide_up(busy_until_ - instant, Rate::kScale));
    }

    /// The earlier of `time` and the end of its work, in 1/Rate::kScale of a cycle.
    std::int64_t busy_before(Cycles time) const { return std::min(busy_until_, time.value * Rate::kScale); }

private:
    std::int64_t busy_until_ = 0;
};

/// A channel that also measures its load.
class MeteredChannel {
public:
    /// Utilisation is averaged over about `window`.
    explicit MeteredChannel(Cycles window) : window_(std::max<std::int64_t>(window.value, 1)) {}

    Cycles serve(Cycles now, std::int64_t work) {
        if (work == 0) return Cycles(0);
        // Only what was served since the last call counts as load, not what is still queued.
        const std::int64_t served = channel_.busy_before(now) - channel_.busy_before(updated_);
        load_ = (load_ * window_ + served * Rate::kScale) / (window_ + (now - updated_).value);
        updated_ = now;
        return channel_.serve(now, work);
    }

    /// The recent share of time that it was busy, in 1/Rate::kScale, as of the last work that it took.
    std::int64_t utilisation() const { return load_ / Rate::kScale; }

private:
    Channel channel_;
    std::int64_t window_;
    Cycles updated_;
    /// In 1/Rate::kScale squared.
    std::int64_t load_ = 0;
};

}  // namespace ascsim
