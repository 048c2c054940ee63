// A value for each line that a data cache holds. Every miss drops one line and adds another, so the values are reused,
// and a search reads none of them.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace ascsim {

template <class Value>
class LineTable {
public:
    /// Adds the line if it is missing. The reference holds until the next one is added.
    Value& operator[](std::int64_t line) {
        if (const std::int32_t found = link_to(line); found != kNone) return values_[found];
        std::int32_t slot = free_;
        if (slot == kNone) {
            slot = static_cast<std::int32_t>(keys_.size());
            keys_.emplace_back();
            values_.emplace_back();
        } else {
            free_ = keys_[slot].next;
            values_[slot] = {};
        }
        keys_[slot] = {line, std::exchange(bucket_of(line), slot)};
        return values_[slot];
    }

    /// Null if the line is missing.
    Value* find(std::int64_t line) {
        const std::int32_t found = link_to(line);
        return found == kNone ? nullptr : &values_[found];
    }

    void erase(std::int64_t line) {
        std::int32_t& link = link_to(line);
        if (link == kNone) return;
        const std::int32_t slot = link;
        link = std::exchange(keys_[slot].next, std::exchange(free_, slot));
    }

private:
    static constexpr std::int32_t kNone = -1;
    static constexpr std::size_t kBuckets = 1021;

    struct Key {
        std::int64_t line = 0;
        /// In its bucket, or among the free slots.
        std::int32_t next = kNone;
    };

    std::int32_t& bucket_of(std::int64_t line) {
        if (buckets_.empty()) buckets_.assign(kBuckets, kNone);
        return buckets_[static_cast<std::size_t>(line) % kBuckets];
    }

    std::int32_t& link_to(std::int64_t line) {
        std::int32_t* link = &bucket_of(line);
        while (*link != kNone && keys_[*link].line != line) link = &keys_[*link].next;
        return *link;
    }

    std::vector<std::int32_t> buckets_;
    std::vector<Key> keys_;
    std::vector<Value> values_;
    std::int32_t free_ = kNone;
};

}  // namespace ascsim
