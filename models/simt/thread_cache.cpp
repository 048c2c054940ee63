#include "models/simt/thread_cache.h"

#include <algorithm>

namespace ascsim {

void ThreadCache::resize(Bytes capacity) {
    const auto lines =
        std::max<std::size_t>(static_cast<std::size_t>(capacity.value >> kThreadLineBits) / kWays, 1) * kWays;
    if (lines == tags_.size()) return;
    tags_.resize(lines);
    fills_.resize(lines);
    drop_all();
}

void ThreadCache::drop(std::int64_t line) {
    std::ranges::replace(set_of(line), line, -1);
    stale_.erase(line);
}

void ThreadCache::drop_all() {
    std::ranges::fill(tags_, -1);
    copies_.clear();
    stale_.clear();
}

void ThreadCache::resume(const Storage& memory, bool new_function) {
    for (const auto& [line, copy] : copies_) {
        const std::byte* now = memory.at(start_of(line));
        if (std::memcmp(copy.data(), now, copy.size()) == 0) continue;
        auto& ages = stale_[line];
        for (std::size_t each = 0; each < copy.size(); ++each) {
            if (copy[each] != now[each]) ages[each] = new_function ? Age::FromEarlierFunction : Age::Stale;
        }
    }
    copies_.clear();
}

ThreadCache::Age ThreadCache::age_of(Range bytes) const {
    const auto found = stale_.find(bytes.begin.value >> kThreadLineBits);
    if (found == stale_.end()) return Age::Fresh;
    const std::int64_t first = bytes.begin.value % kThreadLine.value;
    const std::int64_t end = std::min(first + bytes.size().value, kThreadLine.value);
    return *std::max_element(found->second.begin() + first, found->second.begin() + end);
}

void ThreadCache::refresh(Range bytes) {
    const auto found = stale_.find(bytes.begin.value >> kThreadLineBits);
    if (found == stale_.end()) return;
    const std::int64_t first = bytes.begin.value % kThreadLine.value;
    std::fill_n(found->second.begin() + first, std::min(bytes.size().value, kThreadLine.value - first), Age::Fresh);
}

}  // namespace ascsim
