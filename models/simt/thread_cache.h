// The data cache through which a core's threads read GM. A set holds its latest few lines, and stores write through.
//
// Threads always read memory itself. To tell when the chip would give them older bytes, the cache copies its lines
// whenever its threads pause, and compares them when they go on.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <unordered_map>
#include <vector>

#include "models/simt/warp.h"
#include "models/storage/storage.h"

namespace ascsim {

class ThreadCache {
public:
    /// Another size drops all lines.
    void resize(Bytes capacity);

    /// Brings the line in. True if it was there.
    bool load(std::int64_t line) {
        const std::size_t first = first_way_of(line);
        std::int64_t carried = line;
        std::uint32_t fill = now;
        for (std::size_t way = first; way < first + kWays; ++way) {
            std::swap(tags_[way], carried);
            std::swap(fills_[way], fill);
            if (carried != line) continue;
            fills_[first] = fill;
            return true;
        }
        if (!stale_.empty()) stale_.erase(carried);
        return false;
    }
    /// For the checks: a load's round, and whether its warp has read a word past the cache earlier in that round.
    static std::uint32_t stamp_of(std::uint32_t round, bool has_polled) { return 2 * round + (has_polled ? 1 : 0); }
    std::uint32_t now = 0;
    /// The stamp of the load that brought the line in. Zero if it is not there.
    std::uint32_t filled_at(std::int64_t line) const {
        const std::size_t first = first_way_of(line);
        for (std::size_t way = first; way < first + kWays; ++way) {
            if (tags_[way] == line) return fills_[way];
        }
        return 0;
    }

    void drop(std::int64_t line);
    void drop_all();

    /// `may_change(address)` says which lines are worth a copy.
    template <class Test>
    void pause(const Storage& memory, Test may_change) {
        for (const std::int64_t line : tags_) {
            if (line < 0 || !may_change(start_of(line))) continue;
            std::memcpy(copies_.emplace_back(line, Line{}).second.data(), memory.at(start_of(line)), sizeof(Line));
        }
    }
    /// `new_function` is false if the same threads go on.
    void resume(const Storage& memory, bool new_function);

    enum class Age : std::uint8_t { Fresh, Stale, FromEarlierFunction };
    bool any_stale() const { return !stale_.empty(); }
    Age age_of(Range bytes) const;
    /// The core's own store brings the bytes up to date.
    void refresh(Range bytes);

private:
    /// The number is not published. With one way, arrays that lie a power of two apart would evict each other.
    static constexpr std::size_t kWays = 4;
    using Line = std::array<std::byte, kThreadLine.value>;

    static Address start_of(std::int64_t line) { return {line << kThreadLineBits}; }
    std::size_t first_way_of(std::int64_t line) const {
        return static_cast<std::uint32_t>(line) % static_cast<std::uint32_t>(tags_.size() / kWays) * kWays;
    }
    /// The line that was used last comes first.
    std::span<std::int64_t, kWays> set_of(std::int64_t line) {
        return std::span<std::int64_t, kWays>(&tags_[first_way_of(line)], kWays);
    }

    std::vector<std::int64_t> tags_;
    std::vector<std::uint32_t> fills_;
    std::vector<std::pair<std::int64_t, Line>> copies_;
    /// The lines that differ from memory, with the age of each byte.
    std::unordered_map<std::int64_t, std::array<Age, kThreadLine.value>> stale_;
};

}  // namespace ascsim
