// A bandwidth that all cores share. It serves transfers in the order in which they arrive, so each one's time is known
// at once and no event is needed to share it out. A core has one transfer in it for each engine, which keeps it fair.
#pragma once

#include <algorithm>
#include <cstdint>

#include "models/isa/chip_spec.h"

namespace ascsim {

class Channel {
public:
    /// Utilisation is averaged over about `window`.
    explicit Channel(Cycles window) : window_(std::max<std::int64_t>(window.value, 1)) {}

    /// Takes `work` in 1/Rate::kScale of a cycle, and gives the time from now until it is done. Zero for no work.
    Cycles serve(Cycles now, std::int64_t work) {
        if (work == 0) return Cycles(0);
        const std::int64_t instant = now.value * Rate::kScale;
        // Only what was served since the last call counts as load, not what is still queued.
        const std::int64_t served =
            std::min(busy_until_, instant) - std::min(busy_until_, updated_.value * Rate::kScale);
        const std::int64_t elapsed = (now - updated_).value;
        load_ = (load_ * window_ + served * Rate::kScale) / (window_ + elapsed);
        updated_ = now;
        busy_until_ = std::max(busy_until_, instant) + work;
        return Cycles(divide_up(busy_until_ - instant, Rate::kScale));
    }

    /// The recent share of time that it was busy, in 1/Rate::kScale, as of the last work that it took.
    std::int64_t utilisation() const { return load_ / Rate::kScale; }

private:
    std::int64_t window_;
    std::int64_t busy_until_ = 0;
    Cycles updated_;
    /// In 1/Rate::kScale squared.
    std::int64_t load_ = 0;
};

}  // namespace ascsim
