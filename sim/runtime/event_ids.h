// TPipe's pool of flag ids: one for each directed pair of pipes, shared by every queue and by the kernel itself.
#pragma once

#include <array>
#include <cstdint>

#include "sim/runtime/issuer.h"

namespace ascsim {

class EventIds {
public:
    explicit EventIds(Issuer& issuer) : issuer_(issuer) {}

    /// The flag with the lowest free id. Throws Error if there is none.
    Flag lowest_free(Pipe from, Pipe to) const;
    Flag take(Pipe from, Pipe to);
    void release(Flag flag) { pool(flag.from, flag.to).taken &= ~(1U << flag.id); }
    void release_all() { pools_ = {}; }

private:
    struct Pool {
        unsigned taken = 0;
        std::array<SiteId, Flag::kMaxIds> holders{};
    };

    static std::size_t position(Pipe from, Pipe to) { return index_of(from) * kPipeCount + index_of(to); }
    Pool& pool(Pipe from, Pipe to) { return pools_[position(from, to)]; }

    Issuer& issuer_;
    std::array<Pool, kPipeCount * kPipeCount> pools_{};
};

}  // namespace ascsim
