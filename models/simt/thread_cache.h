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
        std::int64_t carried = line;
        for (std::int64_t& tag : set_of(line)) {
            std::swap(tag, carried);
            if (carried == line) return true;
        }
        if (!stale_.empty()) stale_.erase(carried);
        return false;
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
    /// The line that was used last comes first.
    std::span<std::int64_t, kWays> set_of(std::int64_t line) {
        const std::size_t set = static_cast<std::uint32_t>(line) % static_cast<std::uint32_t>(tags_.size() / kWays);
        return std::span<std::int64_t, kWays>(&tags_[set * kWays], kWays);
    }

    std::vector<std::int64_t> tags_;
    std::vector<std::pair<std::int64_t, Line>> copies_;
    /// The lines that differ from memory, with the age of each byte.
    std::unordered_map<std::int64_t, std::array<Age, kThreadLine.value>> stale_;
};

}  // namespace ascsim
