// The fast path between a chip and our own memory: an ignorable extension of TLM's request for direct memory access.
//
// A memory that knows it lends its bytes, with their marks, and times a whole strided copy in one call. Every other
// target ignores it, and gets plain transactions.
#pragma once

#include <tlm>

#include <span>

#include "models/isa/instruction.h"
#include "models/storage/storage.h"

namespace ascsim {

/// What an engine and global memory tell each other about a copy.
struct Transfer {
    CoreId core{};
    /// How much later than the first core this one starts on the chip. The model starts all at once, and adds that
    /// time to the launch, so the core must not wait through it again for its turn at a granule.
    Cycles start_delay;
    Access access;
    CachePolicy cache = CachePolicy::Normal;

    // Memory's answer. An engine sends a request for each granule that a burst touches, however few of its bytes it
    // wants.
    std::int64_t requests = 0;
    /// Read requests that went to HBM.
    std::int64_t misses = 0;
    /// Latency beyond that of a hit, and the part of that which is due to the load on HBM.
    Cycles extra_latency;
    Cycles queueing;
    /// What it took of HBM's time, in 1/Rate::kScale of a cycle.
    std::int64_t hbm_work = 0;
};

/// What threads ask of global memory, in lines. Misses and write-backs count granules.
struct LineTraffic {
    std::int64_t reads = 0;
    std::int64_t misses = 0;
    std::int64_t writes = 0;
    std::int64_t write_backs = 0;
};

class DirectMemory {
public:
    virtual ~DirectMemory() = default;

    virtual Storage& storage() = 0;
    /// Whether a range lies in one allocation.
    virtual bool holds(Range range) const = 0;
    /// How long the shared bandwidths take to serve a transfer that starts now. It moves no bytes.
    virtual Cycles serve(Transfer& transfer, Cycles now) = 0;

    /// Brings lines of this size into L2, by their numbers, and adds them to `traffic`. serve_lines() takes the time.
    virtual void look_up_lines(std::span<const std::int64_t> lines, Bytes size, bool writes, LineTraffic& traffic) = 0;
    virtual Cycles serve_lines(const LineTraffic& traffic, Bytes size, Cycles now) = 0;
    /// How long from now until atomics are done that hold a line, and the line of L2 around it, for these times.
    virtual Cycles serve_atomics(Address line, Cycles for_line, Cycles for_l2_line, Cycles now) = 0;
};

struct DirectAccess final : tlm::tlm_extension<DirectAccess> {
    /// The chip's cycle, and whether it computes values. The memory must agree in both.
    sc_core::sc_time period;
    bool values = true;
    /// The answer.
    DirectMemory* memory = nullptr;

    tlm::tlm_extension_base* clone() const override { return new DirectAccess(*this); }
    void copy_from(const tlm::tlm_extension_base& other) override { *this = static_cast<const DirectAccess&>(other); }
};

}  // namespace ascsim
