// The data cache through which a core's threads read GM. It is direct-mapped, and stores write through.
//
// Threads always read memory itself. To tell when the chip would give them older bytes, the cache copies its lines
// whenever its threads pause, and compares them when they go on.
#pragma once

#include <cstdint>
#include <cstring>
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
        std::int64_t& tag = tag_of(line);
        if (tag == line) return true;
        if (!stale_.empty()) stale_.erase(tag);
        tag = line;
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
    using Line = std::array<std::byte, kThreadLine.value>;

    static Address start_of(std::int64_t line) { return {line << kThreadLineBits}; }
    std::int64_t& tag_of(std::int64_t line) {
        return tags_[static_cast<std::uint32_t>(line) % static_cast<std::uint32_t>(tags_.size())];
    }

    std::vector<std::int64_t> tags_;
    std::vector<std::pair<std::int64_t, Line>> copies_;
    /// The lines that differ from memory, with the age of each byte.
    std::unordered_map<std::int64_t, std::array<Age, kThreadLine.value>> stale_;
};

}  // namespace ascsim
