// When a pipe streams through a core's buffer, and what that costs the copies that use the buffer meanwhile.
//
// The pipe always has its way. It plans ahead of the clock, so its streams are known by the time that a copy starts.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "models/isa/chip_spec.h"

namespace ascsim {

class BufferTraffic {
public:
    /// `conflict` is the share of its speed that a copy loses during a stream, in 1/Rate::kScale and below 1.
    explicit BufferTraffic(std::int64_t conflict) : speed_(Rate::kScale - conflict) {}

    /// Streams come in order, and do not overlap.
    void add_stream(Cycles begin, Cycles length) { streams_[added_++ % kKept] = {begin, begin + length}; }

    /// The time of a copy that starts `now`, and takes `alone` in a quiet buffer. `now` never goes back.
    Cycles copy_time(Cycles now, Cycles alone) {
        oldest_ = std::max(oldest_, added_ - std::min(added_, kKept));
        while (oldest_ < added_ && streams_[oldest_ % kKept].end <= now) ++oldest_;
        if (oldest_ == added_) {
            // Starting again at the front keeps the ring in few lines of the host's cache.
            oldest_ = added_ = 0;
            return alone;
        }
        std::int64_t work = alone.value * Rate::kScale;
        Cycles time = now;
        for (std::uint64_t each = oldest_; each < added_; ++each) {
            const Stream& stream = streams_[each % kKept];
            const Cycles begin = std::max(stream.begin, time);
            if (work <= (begin - time).value * Rate::kScale) break;
            work -= (begin - time).value * Rate::kScale;
            if (work <= (stream.end - begin).value * speed_) return begin + Cycles(divide_up(work, speed_)) - now;
            work -= (stream.end - begin).value * speed_;
            time = stream.end;
        }
        return time + Cycles(divide_up(work, Rate::kScale)) - now;
    }

private:
    struct Stream {
        Cycles begin;
        Cycles end;
    };
    /// A pipe that has planned further ahead than this waits for no copy, so that their speed does not matter.
    static constexpr std::uint64_t kKept = 128;

    std::int64_t speed_;
    std::uint64_t added_ = 0;
    std::uint64_t oldest_ = 0;
    std::array<Stream, kKept> streams_{};
};

}  // namespace ascsim
