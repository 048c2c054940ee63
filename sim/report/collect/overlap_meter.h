// Measures how long a core computes and transfers at once, from intervals that arrive out of order.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/isa/pipe.h"
#include "models/isa/units.h"

namespace ascsim {

/// Intervals are kept only until no instruction can start before their end any more.
class OverlapMeter {
public:
    /// An instruction was issued. The times never fall.
    void expect(Pipe pipe, Cycles issued) {
        Pending& pending = pending_[index_of(pipe)];
        if (pending.count++ == 0) pending.earliest = issued;
        last_issue_ = issued;
    }

    /// The times of the pipe's oldest expected instruction.
    void add(Pipe pipe, Cycles start, Cycles end);

    /// The overlap since the last call. Nothing may be expected any more.
    Cycles take();

    /// The intervals that it holds.
    std::size_t size() const { return compute_.size() + transfer_.size(); }

private:
    struct Interval {
        Cycles start;
        Cycles end;
    };
    /// Sorted and disjoint.
    using Intervals = std::vector<Interval>;

    struct Pending {
        std::int64_t count = 0;
        /// None of them starts before this.
        Cycles earliest;
    };

    static constexpr std::size_t kBatch = 16;

    static void insert(Intervals& intervals, Interval added);
    static void drop_before(Intervals& intervals, Cycles horizon);
    void settle(Cycles horizon);

    Intervals compute_;
    Intervals transfer_;
    std::array<Pending, kPipeCount> pending_{};
    Cycles last_issue_;
    Cycles total_;
    std::size_t settle_at_ = kBatch;
};

}  // namespace ascsim
