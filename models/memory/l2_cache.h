// Which granules of global memory are in L2, and which of those are dirty. It holds no data.
//
// Replacement is first in, first out. A granule is then resident if fewer than `capacity` others have come in since it
// did, so a look-up is one subtraction.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "models/numerics/storage.h"

namespace ascsim {

class L2Cache {
public:
    /// A granule's number, and in the lowest bit whether it is dirty.
    using Entry = std::uint64_t;

    /// Both count granules.
    L2Cache(std::int64_t capacity, std::int64_t address_space);

    bool holds(std::int64_t granule) const { return arrival(granule) != 0 && arrivals_ - arrival(granule) < capacity_; }
    /// Brings a granule in unless it is there. True if that evicts a dirty one.
    bool place(std::int64_t granule, bool dirty);

    /// Oldest first. restore() gives a cache in the same state.
    std::vector<Entry> contents() const;
    void restore(const std::vector<Entry>& entries);
    /// Drops everything, and from then on holds `capacity` granules.
    void reset(std::int64_t capacity);

private:
    std::uint64_t& arrival(std::int64_t granule) const {
        return reinterpret_cast<std::uint64_t*>(arrival_of_.data())[granule];
    }
    Entry& slot(std::uint64_t arrival) const { return reinterpret_cast<Entry*>(slots_->data())[arrival % capacity_]; }

    std::uint64_t capacity_ = 0;
    std::uint64_t arrivals_ = 0;
    /// For each granule, the count of arrivals when it last came in.
    Mapping arrival_of_;
    std::optional<Mapping> slots_;
};

}  // namespace ascsim
