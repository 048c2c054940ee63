// What an engine and global memory tell each other about a copy, beyond TLM's command, address, length and delay. The
// payload carries no data: memory answers only how long the copy takes, and the bytes move when the instruction
// completes.
#pragma once

#include <tlm>

#include "models/isa/instruction.h"

namespace ascsim {

struct Transfer final : tlm::tlm_extension<Transfer> {
    CoreId core{};
    Access access;
    CachePolicy cache = CachePolicy::Normal;

    // Memory's answer. An engine sends a request for each granule that a burst touches, however few of its bytes it
    // wants.
    std::int64_t requests = 0;
    /// Read requests that went to HBM.
    std::int64_t misses = 0;
    /// Latency beyond that of a hit.
    Cycles extra_latency;
    /// What it took of HBM's time, in 1/Rate::kScale of a cycle.
    std::int64_t hbm_work = 0;

    tlm::tlm_extension_base* clone() const override { return new Transfer(*this); }
    void copy_from(const tlm::tlm_extension_base& other) override { *this = static_cast<const Transfer&>(other); }
};

}  // namespace ascsim
