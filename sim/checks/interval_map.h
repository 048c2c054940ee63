// Maps bytes to values, as disjoint intervals. A later assignment replaces whatever it covers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "models/isa/units.h"

namespace ascsim {

constexpr Range intersection(Range a, Range b) { return {std::max(a.begin, b.begin), std::min(a.end, b.end)}; }

/// A sorted vector: quick for the few thousand intervals of a local memory, or of one page of GM.
template <class Value>
class IntervalMap {
public:
    bool empty() const { return entries_.empty(); }
    void clear() { entries_.clear(); }

    /// Calls `visit(part, value)` for each interval that shares bytes with the range, in rising order.
    template <class Visitor>
    void for_each_in(Range range, Visitor&& visit) const {
        for (std::size_t at = first_after(range.begin); at < entries_.size() && entries_[at].range.begin < range.end;
             ++at) {
            visit(intersection(entries_[at].range, range), entries_[at].value);
        }
    }

    void assign(Range range, const Value& value) {
        if (range.empty()) return;
        std::size_t first = first_after(range.begin);
        if (first < entries_.size() && entries_[first].range == range) {
            entries_[first].value = value;
            return;
        }
        if (first < entries_.size() && entries_[first].range.begin < range.begin) {
            const Entry whole = entries_[first];
            if (whole.value == value && range.end <= whole.range.end) return;
            entries_[first++].range.end = range.begin;
            if (range.end < whole.range.end) entries_.insert(place(first), {{range.end, whole.range.end}, whole.value});
        }
        std::size_t last = first;
        while (last < entries_.size() && entries_[last].range.end <= range.end) ++last;
        if (last < entries_.size()) entries_[last].range.begin = std::max(entries_[last].range.begin, range.end);

        if (first > 0 && entries_[first - 1].range.end == range.begin && entries_[first - 1].value == value) {
            entries_[first - 1].range.end = range.end;
        } else if (first < last) {
            entries_[first++] = {range, value};
        } else {
            entries_.insert(place(first), {range, value});
            return;
        }
        entries_.erase(place(first), place(last));
    }

private:
    struct Entry {
        Range range;
        Value value;
    };

    auto place(std::size_t position) { return entries_.begin() + static_cast<std::ptrdiff_t>(position); }

    /// The first interval that ends after the address.
    std::size_t first_after(Address address) const {
        if (entries_.empty() || entries_.back().range.end <= address) return entries_.size();
        const auto before = [address](const Entry& entry) { return entry.range.end <= address; };
        return static_cast<std::size_t>(std::partition_point(entries_.begin(), entries_.end(), before) -
                                        entries_.begin());
    }

    std::vector<Entry> entries_;
};

constexpr std::int64_t kPageBytes = 4096;

/// Calls `visit(page, part)` for each page that the range touches.
template <class Visitor>
void for_each_page(Range range, Visitor&& visit) {
    for (Address begin = range.begin; begin < range.end;) {
        const std::int64_t page = begin.value / kPageBytes;
        const Address end = std::min(range.end, Address{(page + 1) * kPageBytes});
        visit(page, Range{begin, end});
        begin = end;
    }
}

/// The same for a memory of any size. An interval is cut where it crosses a page.
template <class Value>
class PagedIntervalMap {
public:
    bool empty() const { return pages_.empty(); }
    void clear() { pages_.clear(); }

    template <class Visitor>
    void for_each_in(Range range, Visitor&& visit) const {
        if (empty()) return;
        for_each_page(range, [&](std::int64_t page, Range part) {
            if (const auto found = pages_.find(page); found != pages_.end()) found->second.for_each_in(part, visit);
        });
    }

    void assign(Range range, const Value& value) {
        for_each_page(range, [&](std::int64_t page, Range part) { pages_[page].assign(part, value); });
    }

    /// The range is whole pages.
    void erase(Range range) {
        if (!empty()) for_each_page(range, [&](std::int64_t page, Range /*part*/) { pages_.erase(page); });
    }

private:
    std::unordered_map<std::int64_t, IntervalMap<Value>> pages_;
};

}  // namespace ascsim
