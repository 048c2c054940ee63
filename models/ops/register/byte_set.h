// A set of the 256 bytes of a register: those that a mask enables, that are uninitialised, or that a result needs.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "models/isa/register_ops.h"

namespace ascsim::reg {

struct ByteSet {
    std::array<std::uint64_t, 4> words{};

    static constexpr ByteSet all() { return ~ByteSet{}; }
    /// From `begin` up to, but without, `end`. Both may lie outside the register.
    static constexpr ByteSet between(int begin, int end) {
        const auto below = [](int bits) { return bits <= 0 ? 0 : bits >= 64 ? ~0ULL : (1ULL << bits) - 1; };
        ByteSet set;
        for (int word = 0; word < 4; ++word) set.words[word] = below(end - 64 * word) & ~below(begin - 64 * word);
        return set;
    }

    constexpr auto operator<=>(const ByteSet&) const = default;
    constexpr ByteSet operator~() const {
        return each([](std::uint64_t word) { return ~word; });
    }
    constexpr ByteSet& operator|=(const ByteSet& other) {
        for (int word = 0; word < 4; ++word) words[word] |= other.words[word];
        return *this;
    }
    friend constexpr ByteSet operator|(ByteSet a, const ByteSet& b) { return a |= b; }
    friend constexpr ByteSet operator&(const ByteSet& a, const ByteSet& b) { return ~(~a | ~b); }

    constexpr bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
    constexpr bool has(int byte) const { return (words[byte / 64] >> (byte % 64) & 1) != 0; }
    /// A lane of at most 32 bytes, which starts at a multiple of its width.
    constexpr bool has_any(int byte, int width) const { return (words[byte / 64] >> (byte % 64) & ones(width)) != 0; }
    constexpr void add(int byte, int width = 1) { words[byte / 64] |= ones(width) << (byte % 64); }

    /// As a mask is read: the whole lanes whose byte `offset` is in the set.
    constexpr ByteSet lanes_on(int width, int offset = 0) const {
        const std::uint64_t lowest = ~0ULL / ones(width);
        return each([=](std::uint64_t word) { return (word >> offset & lowest) * ones(width); });
    }
    /// The whole lanes that have any byte in the set.
    constexpr ByteSet lanes_touched(int width) const {
        const auto fold = [width](std::uint64_t word) {
            for (int distance = 1; distance < width; distance *= 2) word |= word >> distance;
            return word;
        };
        return each(fold).lanes_on(width);
    }

    /// The first byte from `from` on that is in the set, or 256.
    constexpr int next(int from) const {
        for (int word = from / 64; word < 4; ++word) {
            const std::uint64_t rest = word == from / 64 ? words[word] >> (from % 64) << (from % 64) : words[word];
            if (rest != 0) return 64 * word + std::countr_zero(rest);
        }
        return kRegisterBytes;
    }
    /// One past the last byte, or zero.
    constexpr int end() const {
        for (int word = 3; word >= 0; --word) {
            if (words[word] != 0) return 64 * word + 64 - std::countl_zero(words[word]);
        }
        return 0;
    }
    template <class Visitor>
    constexpr void for_each_run(Visitor&& visit) const {
        const ByteSet gaps = ~*this;
        for (int begin = next(0); begin < kRegisterBytes;) {
            const int stop = gaps.next(begin);
            visit(begin, stop);
            begin = next(stop);
        }
    }

private:
    static constexpr std::uint64_t ones(int count) { return (1ULL << count) - 1; }
    template <class Function>
    constexpr ByteSet each(Function function) const {
        return {{function(words[0]), function(words[1]), function(words[2]), function(words[3])}};
    }
};

/// The same for two registers, one after the other.
using BytePair = std::array<ByteSet, 2>;

}  // namespace ascsim::reg
