// Cores that load from or store to one granule of global memory take turns.
//
// The granules of a long copy are served side by side, so only the one in which it starts is followed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "models/isa/chip_spec.h"

namespace ascsim {

class GranuleTurns {
public:
    /// Takes a turn of `length` at a granule, and gives the time from `now` until it begins.
    Cycles take(std::int64_t granule, CoreId core, Cycles now, Cycles length) {
        Queue& queue = queues_[static_cast<std::uint64_t>(granule) % queues_.size()];
        // A core does not wait for its own requests, unless another core's are among them.
        if (queue.granule != granule || queue.free_at <= now || (queue.first == core && !queue.shared)) {
            queue = {granule, now + length, core};
            return Cycles(0);
        }
        queue.shared = true;
        queue.free_at += length;
        return queue.free_at - length - now;
    }

private:
    struct Queue {
        std::int64_t granule = 0;
        Cycles free_at;
        CoreId first{};
        bool shared = false;
    };

    /// A prime, so that evenly spaced granules have a queue each.
    std::array<Queue, 1021> queues_{};
};

}  // namespace ascsim
