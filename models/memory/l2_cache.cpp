#include "models/memory/l2_cache.h"

#include <algorithm>

namespace ascsim {

std::uint64_t& L2Cache::arrival(std::int64_t granule) {
    const auto index = static_cast<std::uint64_t>(granule) / kPageGranules;
    if (index >= pages_.size()) pages_.resize(index + 1);
    if (!pages_[index]) pages_[index] = std::make_unique<Page>();
    return (*pages_[index])[static_cast<std::uint64_t>(granule) % kPageGranules];
}

void L2Cache::forget(std::int64_t first, std::int64_t end) {
    const std::uint64_t last = std::min<std::uint64_t>(end, pages_.size() * kPageGranules);
    for (std::uint64_t granule = first, count = 0; granule < last; granule += count) {
        std::unique_ptr<Page>& page = pages_[granule / kPageGranules];
        count = std::min(kPageGranules - granule % kPageGranules, last - granule);
        if (count == kPageGranules) page.reset();
        if (page) std::fill_n(page->data() + granule % kPageGranules, count, 0);
    }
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
