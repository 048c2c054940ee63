#include "models/memory/l2_cache.h"

#include <algorithm>

namespace ascsim {

L2Cache::L2Cache(std::int64_t capacity, std::int64_t address_space)
    : arrival_of_(Bytes(static_cast<std::uint64_t>(address_space + 1) * sizeof(std::uint64_t))) {
    reset(capacity);
}

void L2Cache::reset(std::int64_t capacity) {
    capacity_ = static_cast<std::uint64_t>(std::max<std::int64_t>(capacity, 1));
    if (arrivals_ > 0) arrivals_ += capacity_;
    slots_.emplace(Bytes(capacity_ * sizeof(Entry)));
}

bool L2Cache::place(std::int64_t granule, bool dirty) {
    if (holds(granule)) {
        if (dirty) slot(arrival(granule)) |= 1U;
        return false;
    }
    arrival(granule) = ++arrivals_;
    Entry& entry = slot(arrivals_);
    const bool evicts_dirty = (entry & 1U) != 0;
    entry = static_cast<Entry>(granule) << 1U | (dirty ? 1U : 0U);
    return evicts_dirty;
}

std::vector<L2Cache::Entry> L2Cache::contents() const {
    std::vector<Entry> entries;
    for (std::uint64_t each = arrivals_ - std::min(arrivals_, capacity_); each < arrivals_; ++each)
        entries.push_back(slot(each + 1));
    return entries;
}

void L2Cache::restore(const std::vector<Entry>& entries) {
    for (const Entry entry : entries) place(static_cast<std::int64_t>(entry >> 1U), (entry & 1U) != 0);
}

}  // namespace ascsim
