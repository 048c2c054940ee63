// Which granules of global memory are in L2, and which of those are dirty. It holds no data.
//
// Replacement is first in, first out. A granule is then resident if fewer than `capacity` others have come in since it
// did, so a look-up is one subtraction.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "models/storage/mapping.h"

namespace ascsim {

class L2Cache {
public:
    /// A granule's number, and in the lowest bit whether it is dirty.
    using Entry = std::uint64_t;

    /// `capacity` counts granules.
    explicit L2Cache(std::int64_t capacity) { reset(capacity); }

    bool holds(std::int64_t granule) const {
        const auto index = static_cast<std::uint64_t>(granule) / kPageGranules;
        if (index >= pages_.size() || !pages_[index]) return false;
        const std::uint64_t arrival = (*pages_[index])[static_cast<std::uint64_t>(granule) % kPageGranules];
        return arrival != 0 && arrivals_ - arrival < capacity_;
    }
    /// Brings a granule in unless it is there. True if that evicts a dirty one.
    bool place(std::int64_t granule, bool dirty);
    /// The granules from `first` up to `end` were freed, and whatever gets them next must miss. They keep their slots.
    void forget(std::int64_t first, std::int64_t end);

    /// Oldest first. restore() gives a cache in the same state.
    std::vector<Entry> contents() const;
    void restore(const std::vector<Entry>& entries);
    /// Drops everything, and from then on holds `capacity` granules.
    void reset(std::int64_t capacity);

private:
    static constexpr std::uint64_t kPageGranules = 128;
    /// For each granule, the count of arrivals when it last came in.
    using Page = std::array<std::uint64_t, kPageGranules>;

    std::uint64_t& arrival(std::int64_t granule);
    Entry& slot(std::uint64_t arrival) const { return reinterpret_cast<Entry*>(slots_->data())[arrival % capacity_]; }

    std::uint64_t capacity_ = 0;
    std::uint64_t arrivals_ = 0;
    std::vector<std::unique_ptr<Page>> pages_;
    std::optional<Mapping> slots_;
};

}  // namespace ascsim
