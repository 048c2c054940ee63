// Ordering between two pipes for more buffers than there are event ids.
#pragma once

#include "ascsim/matmul/request.h"

namespace ascsim_matmul {

/// Marks points in one pipe's work, for which the other pipe can be made to wait later. Mark zero has always passed.
class Fence {
public:
    using Mark = int64_t;

    constexpr Fence(Pipe from, Pipe to) : from_(from), to_(to) {}

    ASCSIM_FN Mark mark() {
        if (marked_ - awaited_ == kIds) await(awaited_ + 1);
        const int32_t id = ids_[marked_ % kIds] = ascsim_event_id(from_, to_, true);
        ascsim_set_flag(from_, to_, id);
        return ++marked_;
    }

    ASCSIM_FN void await(Mark mark) {
        for (; awaited_ < mark; ++awaited_) {
            ascsim_wait_flag(from_, to_, ids_[awaited_ % kIds]);
            ascsim_release_event_id(from_, to_, ids_[awaited_ % kIds]);
        }
    }

    ASCSIM_FN void await_all() { await(marked_); }

private:
    static constexpr int64_t kIds = ascsim_api::kLimits.matmul_event_ids;

    Pipe from_;
    Pipe to_;
    Mark marked_ = 0;
    Mark awaited_ = 0;
    int32_t ids_[kIds] = {};
};

/// A memory that is used whole, or half by half.
class PingPong {
public:
    /// Waits until the next part is free, and gives its address.
    ASCSIM_FN int64_t take(Fence& freed, int64_t capacity, bool halved) {
        halved_ = halved;
        half_ = halved ? 1 - half_ : 0;
        freed.await(halved ? last_use_[half_] : most(last_use_[0], last_use_[1]));
        return half_ * capacity / 2;
    }

    ASCSIM_FN void give_back(Fence::Mark mark) {
        last_use_[half_] = mark;
        if (!halved_) last_use_[1] = mark;
    }

private:
    bool halved_ = false;
    int64_t half_ = 1;
    Fence::Mark last_use_[2] = {};
};

}  // namespace ascsim_matmul
