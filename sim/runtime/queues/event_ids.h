// TPipe's pool of flag ids: one for each directed pair of pipes, shared by every queue and by the kernel itself.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "sim/runtime/issue/issuer.h"

namespace ascsim {

class EventIds {
public:
    explicit EventIds(Issuer& issuer) : issuer_(issuer), ids_(issuer.state().spec.event_ids) {}

    /// The flag with the lowest free id. Throws Error if there is none.
    Flag lowest_free(Pipe from, Pipe to) const {
        Flag flag{from, to};
        const int id = std::countr_one(pools_[flag.pair()].taken);
        if (id >= ids_) fail_exhausted(flag);
        flag.id = static_cast<std::uint8_t>(id);
        return flag;
    }
    Flag take(Pipe from, Pipe to) {
        const Flag flag = lowest_free(from, to);
        Pool& pool = pools_[flag.pair()];
        pool.taken |= 1U << flag.id;
        pool.holders[flag.id] = issuer_.site();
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
    std::array<Pool, Flag::kPairs> pools_{};
};

}  // namespace ascsim
