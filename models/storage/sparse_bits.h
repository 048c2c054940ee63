// One bit for each byte of a memory. A long stretch of equal bits takes next to no space.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "models/isa/units.h"

namespace ascsim {

class SparseBits {
public:
    /// The first address of a range whose bit is `value`, or else `range.end`. All bits start clear.
    Address find(Range range, bool value) const;
    void set(Range range, bool value);
    /// True only if no bit of the range is set. It reads none of them, and so may be false even then.
    bool surely_clear(Range range) const {
        const auto index = static_cast<std::size_t>(range.begin.value >> kChunkShift);
        const std::int64_t base = range.begin.value & -kChunkBits;
        return index >= chunks_.size() || chunks_[index].knows_clear(range.begin.value - base, range.end.value - base);
    }
    /// Starts to bring an address's bit into the host's cache.
    void prefetch(Address address) const;

private:
    static constexpr int kChunkShift = 16;
    static constexpr std::int64_t kChunkBits = std::int64_t{1} << kChunkShift;
    using Words = std::array<std::uint64_t, kChunkBits / 64>;

    struct Chunk {
        /// Null while every bit is `value`.
        std::unique_ptr<Words> words;
        bool value = false;
        /// A stretch of clear bits, usually the longest. A loop that reuses its buffers soon stays within it.
        std::int32_t clear_begin = 0;
        std::int32_t clear_end = kChunkBits;

        bool knows_clear(std::int64_t begin, std::int64_t end) const {
            return clear_begin <= begin && end <= clear_end;
        }
        void note_set(std::int32_t begin, std::int32_t end, bool to);
    };

    std::vector<Chunk> chunks_;
};

}  // namespace ascsim
