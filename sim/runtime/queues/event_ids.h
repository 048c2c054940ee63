// TPipe's pool of flag ids: one for each directed pair of pipes, shared by every queue and by the kernel itself.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "sim/runtime/issue/issuer.h"

namespace ascsim {

class EventIds {
public:
    explicit EventIds(Issuer& issuer);

    /// The flag with the lowest free id. Throws Error if there is none.
    Flag lowest_free(Pipe from, Pipe to) const {
        Flag flag{from, to};
        const int id = std::countr_one(pools_[flag.pair()].taken);
        if (id >= ids_) fail_exhausted(flag);
        flag.id = static_cast<std::uint8_t>(id);
        return flag;
    }
    [[gnu::always_inline]] Flag take(Pipe from, Pipe to) {
        const Flag flag = lowest_free(from, to);
        Pool& pool = pools_[flag.pair()];
        pool.taken |= 1U << flag.id;
        pool.holders[flag.id] = issuer_.site();
        return flag;
    }
    bool queues_use_mutexes() const { return queues_use_mutexes_; }
    /// A queue that is built on mutexes takes none of the kernel's ids.
    [[gnu::always_inline]] Flag take_for_queue(Pipe from, Pipe to) {
        if (!queues_use_mutexes_) return take(from, to);
        Flag flag{from, to};
        unsigned& taken = pools_[flag.pair()].taken;
        flag.id = static_cast<std::uint8_t>(Flag::kFirstQueueId + std::countr_one(taken >> Flag::kFirstQueueId));
        if (flag.id == Flag::kQueueIdsEnd) return take(from, to);
        taken |= 1U << flag.id;
        return flag;
    }
    void release(Flag flag) { pools_[flag.pair()].taken &= ~(1U << flag.id); }
    void release_all() { pools_ = {}; }

private:
    struct Pool {
        unsigned taken = 0;
        std::array<SiteId, Flag::kMaxIds> holders{};
    };

    [[noreturn]] void fail_exhausted(Flag wanted) const;

    Issuer& issuer_;
    int ids_;
    bool queues_use_mutexes_;
    std::array<Pool, Flag::kPairs> pools_{};
};

}  // namespace ascsim
