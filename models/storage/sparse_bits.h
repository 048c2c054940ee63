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
    };

    std::vector<Chunk> chunks_;
};

}  // namespace ascsim
